import type { Context, EditCall, RecipeAnswer, ShellCall } from "../../src/api.ts";
import { defineRecipe } from "../../src/api.ts";
import { formatterFor } from "./choice.ts";
import { formatWritten } from "./format.ts";
import { lint } from "./lint.ts";
import { FORMAT_OPTIONS } from "./options.ts";
import { ruleProblem } from "./run-rules.ts";
import { formattersOf, missingFormatter } from "./survey.ts";

export default defineRecipe({
  name: "format",
  summary: "Formats edited files with the project's formatter",
  scope: "project",
  options: FORMAT_OPTIONS,
  checks: { run: ruleProblem },
  examples: { pass: [{ write: "README.md" }] },
  on: ({ shell }) => ({ after: shell ? ["edit", "shell"] : ["edit"] }),
  timeouts: () => ({ after: 60 }),
  survey: async (root, env) => (await formattersOf(root, env)).map(({ name }) => name),
  obstacle: missingFormatter,
  after: {
    edit: format,
    shell: (call, context) => (context.options.shell ? format(call, context) : undefined),
  },
});

function format(
  call: EditCall | ShellCall,
  context: Context<typeof FORMAT_OPTIONS>,
): Promise<RecipeAnswer | undefined> {
  return formatWritten(call, context, {
    recipe: "format",
    choose: (source) => formatterFor(source, context.options.run, context),
    lint: context.options.lint ? (source) => lint(source, context) : undefined,
  });
}
