import { defineRecipe } from "../../src/runtime/index.ts";
import { missingPrettier } from "./installed.ts";

export const prettier = defineRecipe({
  name: "prettier",
  summary: "Formats each edited file with the project's own Prettier",
  scope: "project",
  options: {
    shell: {
      type: "boolean",
      default: false,
      summary: "Also format the files that a shell command wrote",
    },
  },
  on: ({ shell }) => ({ after: shell ? ["edit", "shell"] : ["edit"] }),
  timeouts: () => ({ after: 30 }),
  obstacle: async (root) => missingPrettier(root),
  trial: { write: "package.json" },
});
