import { GUARD_OPTIONS } from "../../src/runtime/guard.ts";
import { defineRecipe } from "../recipe.ts";

export const blockRmRf = defineRecipe({
  name: "block-rm-rf",
  summary: "Blocks recursive deletes, however they are spelt",
  scope: "project",
  options: {
    allow: {
      type: "list",
      default: [],
      loosens: true,
      summary: "Gitignore-style patterns of paths that may be deleted",
    },
    ...GUARD_OPTIONS,
  },
  groups: () => ({
    claude: [{ event: "PreToolUse", matcher: "Bash|PowerShell|Monitor", timeout: 10 }],
    codex: [{ event: "PreToolUse", matcher: "Bash", timeout: 10 }],
  }),
  usualEvent: "PreToolUse",
  trial: { bash: "rm -rf src" },
  guard: { passes: { bash: "ls src" } },
});
