import { GUARD_OPTIONS } from "../../src/runtime/guard.ts";
import { defineRecipe } from "../recipe.ts";

export const TEMPLATE_ENDINGS = ["example", "sample", "template", "dist"];

export const protectFiles = defineRecipe({
  name: "protect-files",
  summary: "Blocks any change to .env files, .git/ and lock files",
  scope: "project",
  options: {
    protect: { type: "list", default: [], summary: "More gitignore-style patterns to protect" },
    allow: {
      type: "list",
      default: [],
      loosens: true,
      summary: "Gitignore-style patterns that may be changed after all",
    },
    denyRead: {
      type: "boolean",
      default: false,
      summary: "Also deny reading env files (Claude Code only)",
    },
    ...GUARD_OPTIONS,
  },
  groups: () => ({
    claude: [
      {
        event: "PreToolUse",
        matcher: "Edit|Write|NotebookEdit|Bash|PowerShell|Monitor",
        timeout: 10,
      },
    ],
    codex: [{ event: "PreToolUse", matcher: "Edit|Write|Bash", timeout: 10 }],
  }),
  usualEvent: "PreToolUse",
  trial: { write: ".env" },
  guard: { passes: { write: "notes.md" } },
  denyRules: ({ denyRead }) =>
    denyRead
      ? ["Read(.env)", "Read(.env.*)", ...TEMPLATE_ENDINGS.map((end) => `Read(!.env*.${end})`)]
      : [],
});
