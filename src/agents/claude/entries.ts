import { isSamePath } from "../../base/files.ts";
import { type EntryShape, inGroup } from "../entries.ts";

export const entries: EntryShape = {
  handler: ({ commands, timeout, failsClosed }) => ({
    type: "command",
    ...commands,
    timeout,
    onFailure: failsClosed ? "block" : undefined,
  }),
  item: inGroup,
  denyList: ["permissions", "deny"],
  canFailClosed: true,
  gap({ cwd, project, home, git }, scope) {
    if (scope === "user" || cwd === project) return undefined;
    // Only the local settings of the repository's main checkout load in the folders below.
    const checkout = git && !isSamePath(git.root, home) ? (git.main ?? git.root) : undefined;
    if (scope === "local" && checkout === project) return undefined;
    const why = `it loads ${scope} settings only when it is started in ${project}`;
    return checkout ? { why, scope: "local", project: checkout } : { why, scope: "user" };
  },
};
