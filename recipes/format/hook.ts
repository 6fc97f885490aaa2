import { defineHook } from "../../src/api.ts";
import { formatterFor } from "./choice.ts";
import { formatWritten } from "./format.ts";
import { lint } from "./lint.ts";
import { format } from "./recipe.ts";

export default defineHook(format, {
  after: (call, context) =>
    formatWritten(call, context, {
      recipe: format.name,
      choose: (source) => formatterFor(source, context.options.run, context),
      lint: context.options.lint ? (source) => lint(source, context) : undefined,
    }),
});
