import { defineGuard } from "../../src/runtime/index.ts";

export const blockRmRf = defineGuard({
  name: "block-rm-rf",
  summary: "Blocks recursive deletes, however they are spelt",
  scope: "project",
  options: {
    allow: {
      type: "list",
      default: [],
      loosens: true,
      paths: true,
      summary: "Gitignore-style patterns of paths that may be deleted",
    },
  },
  on: () => ({ before: ["shell"] }),
  trial: { bash: "rm -rf src" },
  passes: { bash: "ls src" },
});
