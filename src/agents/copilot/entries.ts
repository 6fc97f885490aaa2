import { type EntryShape, flat } from "../entries.ts";

export const entries: EntryShape = {
  handler: ({ commands, timeout }) => ({ type: "command", ...commands, timeoutSec: timeout }),
  item: flat,
  header: { version: 1 },

  gap({ project, git }, scope) {
    if (scope !== "project" || !git || git.root === project) return undefined;
    return {
      why: "it reads .github/hooks only at the repository's root",
      scope,
      project: git.root,
    };
  },
};
