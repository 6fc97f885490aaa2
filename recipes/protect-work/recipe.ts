import { defineGuard } from "../../src/api.ts";

export const protectWork = defineGuard({
  name: "protect-work",
  summary: "Stops commands that would destroy work, or saves a copy",
  scope: "project",
  options: {
    disposable: {
      type: "list",
      default: [],
      loosens: true,
      paths: true,
      summary: "Gitignore-style patterns of paths that are safe to lose",
    },
  },
  on: () => ({ before: ["shell"], sessionStart: true }),
  // Any other denial depends on what is in the repository.
  trial: { bash: "git push --force" },
  passes: { bash: "git status" },
});
