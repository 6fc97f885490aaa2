import { defineRecipe } from "../../src/runtime/index.ts";
import { SHELL_OPTION } from "../formatting/index.ts";

export const prettier = defineRecipe({
  name: "prettier",
  summary: "Formats edited files with Prettier",
  scope: "project",
  options: { shell: SHELL_OPTION },
  on: ({ shell }) => ({ after: shell ? ["edit", "shell"] : ["edit"] }),
  timeouts: () => ({ after: 30 }),
  trial: { write: "package.json" },
});
