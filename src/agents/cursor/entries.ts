import { type EntryShape, flat } from "../entries.ts";

export const entries: EntryShape = {
  handler: ({ recipe, event, commands, timeout }) => ({
    ...commands,
    timeout,
    // Its own limit counts over a whole conversation. A recipe counts for itself.
    loop_limit: recipe && event === "stop" ? null : undefined,
  }),
  item: flat,
  header: { version: 1 },
  failClosedScopes: [],
  unsupportedOptions: {
    ask: "it does not ask about an edit or a read, but lets it through",
    denyRead: "its settings have no deny rules",
  },
};
