import { defineRecipe } from "../../src/api.ts";
import { SHELL_OPTION } from "../format/options.ts";

export const prettier = defineRecipe({
  name: "prettier",
  summary: "Formats edited files with Prettier",
  scope: "project",
  options: { shell: SHELL_OPTION },
  on: ({ shell }) => ({ after: shell ? ["edit", "shell"] : ["edit"] }),
  timeouts: () => ({ after: 30 }),
  trial: { write: "package.json" },
});
