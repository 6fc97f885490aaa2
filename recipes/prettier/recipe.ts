import { defineRecipe, type Group } from "../recipe.ts";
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
  groups({ shell }) {
    const after = (shells: string): Group[] => [
      { event: "PostToolUse", matcher: shell ? `Edit|Write|${shells}` : "Edit|Write", timeout: 30 },
    ];
    return { claude: after("Bash|PowerShell"), codex: after("Bash") };
  },
  obstacle: async (root) => missingPrettier(root),
  usualEvent: "PostToolUse",
  trial: { write: "package.json" },
});
