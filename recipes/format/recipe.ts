import { defineRecipe } from "../../src/api.ts";
import { FORMAT_OPTIONS } from "./options.ts";

export const format = defineRecipe({
  name: "format",
  summary: "Formats edited files with the project's formatter",
  scope: "project",
  options: FORMAT_OPTIONS,
  on: ({ shell }) => ({ after: shell ? ["edit", "shell"] : ["edit"] }),
  timeouts: () => ({ after: 60 }),
  trial: { write: "README.md" },
});
