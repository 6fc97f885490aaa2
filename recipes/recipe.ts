export type { Obstacle, Recipe, Trial } from "../src/runtime/recipe.ts";
