import { defineHook } from "../../src/runtime/index.ts";
import { formatWritten, ownPrettier } from "../formatting/index.ts";
import { prettier } from "./recipe.ts";

export default defineHook(prettier, {
  // The format recipe's steps, with Prettier as the only formatter.
  after: (call, context) =>
    formatWritten(call, context, { recipe: prettier.name, choose: ownPrettier }),
});
