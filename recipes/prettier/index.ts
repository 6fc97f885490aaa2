import type { Context, EditCall, RecipeAnswer, ShellCall } from "../../src/api.ts";
import { defineRecipe, OUTSIDE_SANDBOX, withDefaults } from "../../src/api.ts";
import { formatterFor, ownPrettier } from "../format/choice.ts";
import { formatWritten } from "../format/format.ts";
import { FORMAT_OPTIONS } from "../format/options.ts";
import { missingPrettier } from "../format/survey.ts";

export default defineRecipe({
  name: "prettier",
  summary: "Formats edited files with Prettier",
  scope: "project",
  options: { shell: FORMAT_OPTIONS.shell, ...OUTSIDE_SANDBOX },
  examples: { pass: [{ write: "package.json" }] },
  on: ({ shell }) => ({ after: shell ? ["edit", "shell"] : ["edit"] }),
  timeouts: () => ({ after: 30 }),
  obstacle: missingPrettier,
  after: {
    edit: format,
    shell: (call, context) => (context.options.shell ? format(call, context) : undefined),
  },
});

/** The format recipe's steps, with Prettier as the only formatter. */
function format(call: EditCall | ShellCall, context: Context): Promise<RecipeAnswer | undefined> {
  const stored = context.optionsOf("format");
  const other = stored && withDefaults(FORMAT_OPTIONS, stored);
  return formatWritten(call, context, {
    recipe: "prettier",
    async choose(source) {
      // Two formatters would undo each other's work, so format has its way.
      const isTaken =
        other &&
        (call.kind === "edit" || other.shell) &&
        (await formatterFor(source, other.run, context));
      return isTaken ? undefined : ownPrettier(source, context);
    },
  });
}
