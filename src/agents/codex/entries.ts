import { join, relative } from "node:path";
import { type EntryShape, inGroup } from "../entries.ts";

export const entries: EntryShape = {
  handler: ({ commands, timeout }) => ({ type: "command", ...commands, timeout }),
  item: inGroup,

  gap({ project, git }, scope) {
    if (scope !== "project" || !git?.main) return undefined;
    return {
      why: "in a linked worktree it reads the main checkout's hooks.json, not this one",
      scope,
      project: join(git.main, relative(git.root, project)),
    };
  },
};
