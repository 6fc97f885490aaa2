// The package's entry. Its types are in run/public.ts.

export { tryRecipe } from "./simulate/try-recipe.ts";
