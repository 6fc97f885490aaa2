import { type EntryShape, flat } from "../entries.ts";

export const entries: EntryShape = {
  handler: ({ isStarter, event, commands, timeout }) => ({
    ...commands,
    timeout,
    // Cursor's own limit counts over a whole conversation. A recipe counts for itself.
    loop_limit: !isStarter && event === "stop" ? null : undefined,
  }),
  item: flat,
  header: { version: 1 },
  needsAnchors: true,
};
