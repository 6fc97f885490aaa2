import type { Objection } from "../../src/api.ts";
import { basesOf, defineRecipe, quoted } from "../../src/api.ts";
import type { Change } from "../../src/shell/index.ts";
import { offenceOf } from "./judge.ts";
import { type Protection, protectedBy } from "./protection.ts";
import { TEMPLATE_ENDINGS } from "./rules.ts";
import { objectionToEdit } from "./settings-edit.ts";

export default defineRecipe({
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
  examples: { deny: [{ write: ".env" }], pass: [{ write: "notes.md" }] },
  denyRules: ({ denyRead }) =>
    denyRead
      ? ["Read(.env)", "Read(.env.*)", ...TEMPLATE_ENDINGS.map((end) => `Read(!.env*.${end})`)]
      : [],
  before: {
    change(call, context) {
      // One call may reach into a worktree and into the project where the session started.
      const byRoot = new Map<string, Protection>();
      for (const change of call.changes) {
        const root = context.rootOf(change.path);
        const protection =
          byRoot.get(root) ??
          protectedBy(call, context, context.options, basesOf(context, change.path));
        byRoot.set(root, protection);

        const objection =
          objectionToPath(change, protection) ??
          (call.kind === "edit" ? objectionToEdit(call, change, protection) : undefined);
        if (objection) return objection;
      }
      return undefined;
    },
  },
});

function objectionToPath(change: Change, protection: Protection): Objection | undefined {
  const offence = offenceOf(change, protection);
  if (!offence) return undefined;
  const actor = change.source ? quoted(change.source) : "this edit";
  const { what, instead } = offence.rule;
  return { deny: `${actor} would ${change.action} ${quoted(offence.path)}, ${what}.`, instead };
}
