import { defineRecipe } from "../../src/api.ts";

export const gitContext = defineRecipe({
  name: "git-context",
  summary: "Gives the agent the branch, changed files and last commits",
  scope: "project",
  options: {
    files: { type: "integer", default: 20, min: 0, max: 10_000, summary: "Changed files to list" },
    commits: { type: "integer", default: 5, min: 0, max: 10_000, summary: "Commits to show" },
  },
  on: () => ({ sessionStart: true }),
});
