import { defineHook } from "../../src/api.ts";
import { ownPrettier } from "../format/choice.ts";
import { formatWritten } from "../format/format.ts";
import { prettier } from "./recipe.ts";

export default defineHook(prettier, {
  // The format recipe's steps, with Prettier as the only formatter.
  after: (call, context) =>
    formatWritten(call, context, { recipe: prettier.name, choose: ownPrettier }),
});
