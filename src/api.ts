// All that a recipe sees of hookkit. A team's own recipes get only the types in run/public.ts.

export type { Agent } from "./agents/agent.ts";
export type * from "./agents/events.ts";
export { AGENTS } from "./agents/index.ts";
export { isEntry } from "./agents/sites.ts";
export { readSettings } from "./agents/sources.ts";
export { ALL_TOOLS } from "./agents/triggers.ts";
export type { Sandbox } from "./agents/wire.ts";
export { basesOf, quoted, sandboxNotice, startOf } from "./run/calls.ts";
export type { Context } from "./run/context.ts";
export { KEEP_FOLDER } from "./run/keep-alive.ts";
export { OUTSIDE_SANDBOX, withDefaults } from "./run/options.ts";
export type { OptionSpecs, Options } from "./run/public.ts";
export {
  defineRecipe,
  type ListedRule,
  type Objection,
  type Problem,
  type Recipe,
  type RecipeAnswer,
} from "./run/recipe.ts";
export * from "./run/sessions/index.ts";
export { droppingFault, type Source } from "./settings/source.ts";
export { toolNames } from "./settings/vocabulary.ts";
