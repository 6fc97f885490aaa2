import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import type { Recipe } from "../../recipes/recipe.ts";

export const VERSION: string = manifest.version;

/** A file that ships in the package. The built CLI is two folders down, like this source file. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function bundledPath(recipe: Recipe): string {
  return packageFile(`dist/hooks/${recipe.name}`);
}

export function bundledScript(recipe: Recipe): string {
  return readFileSync(bundledPath(recipe), "utf8");
}
