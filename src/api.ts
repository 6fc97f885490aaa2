// What every recipe sees of hookkit.

export { type Answer, type Answers, tellUser } from "./run/answers.ts";
export { basesOf, editChanges, quoted, startOf, toolPath } from "./run/calls.ts";
export type { Context } from "./run/context.ts";
export type * from "./run/events.ts";
export {
  defineGuardHook,
  defineHook,
  type GuardContext,
  type GuardHook,
  type Objection,
  type RecipeHook,
} from "./run/hook.ts";
export { KEEP_FOLDER } from "./run/keep-alive.ts";
export type { OptionSpecs, Options } from "./run/options.ts";
export {
  defineGuard,
  defineRecipe,
  type ListedRule,
  type Obstacle,
  type Recipe,
} from "./run/recipe.ts";
export { runHook } from "./run/run-hook.ts";
export * from "./run/sessions/index.ts";
export { usePermission } from "./run/state/permissions.ts";
export { readOptions } from "./run/stored-options.ts";
export { OFF_VARIABLE } from "./run/switched-off.ts";
export type { Reply, SettingsWatch, Surroundings, Watched, Wire } from "./run/wire.ts";
