import { defineHook } from "../../src/runtime/index.ts";
import { formatterFor, formatWritten, lint } from "../formatting/index.ts";
import { format } from "./recipe.ts";

export default defineHook(format, {
  after: (call, context) =>
    formatWritten(call, context, {
      recipe: format.name,
      choose: (source) => formatterFor(source, context.options.run, context),
      lint: context.options.lint ? (source) => lint(source, context) : undefined,
    }),
});
