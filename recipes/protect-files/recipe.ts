import { defineGuard } from "../../src/api.ts";

export const TEMPLATE_ENDINGS = ["example", "sample", "template", "dist"];

export const protectFiles = defineGuard({
  name: "protect-files",
  summary: "Blocks any change to .env files, .git/ and lock files",
  scope: "project",
  options: {
    protect: {
      type: "list",
      default: [],
      paths: true,
      summary: "More gitignore-style patterns to protect",
    },
    allow: {
      type: "list",
      default: [],
      loosens: true,
      paths: true,
      summary: "Gitignore-style patterns of paths not to protect",
    },
    denyRead: {
      type: "boolean",
      default: false,
      summary: "Also deny reading env files, where the agent has deny rules",
    },
  },
  on: () => ({ before: ["edit", "shell"] }),
  trial: { write: ".env" },
  passes: { write: "notes.md" },
  upgradeNote: "It now protects more lock files, such as Cargo.lock, go.sum and uv.lock.",
  denyRules: ({ denyRead }) =>
    denyRead
      ? ["Read(.env)", "Read(.env.*)", ...TEMPLATE_ENDINGS.map((end) => `Read(!.env*.${end})`)]
      : [],
});
