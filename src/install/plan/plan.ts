import { join } from "node:path";
import type { Site } from "../../agents/sites.ts";
import type { JsonObject } from "../../base/json.ts";
import type { Recipe } from "../../run/recipe.ts";
import type { Folder } from "../folder.ts";
import { textOf } from "../folder.ts";

/** One file, with its text before and after. No text means no file. */
export interface FileChange {
  path: string;
  /** A settings file is written through a symlink. Any other link is replaced, never followed. */
  role: "settings" | "options" | "script" | "support";
  before: string | undefined;
  after: string | undefined;
  executable?: boolean;
}

export interface Result {
  recipe: Recipe;
  site: Site;
  status: "added" | "updated" | "unchanged" | "removed";
  /** The options that are set afterwards. */
  options: JsonObject;
}

export interface Plan {
  /** In the order of writing: scripts go in before the entries that name them, and come out after. */
  files: FileChange[];
  /** Folders to delete afterwards if nothing is left in them, innermost first. */
  prune: string[];
  results: Result[];
  /** What was left as it is, and why. */
  warnings: string[];
}

export function joinPlans(plans: Partial<Plan>[]): Plan {
  return {
    files: plans.flatMap((plan) => plan.files ?? []),
    prune: plans.flatMap((plan) => plan.prune ?? []),
    results: plans.flatMap((plan) => plan.results ?? []),
    warnings: [...new Set(plans.flatMap((plan) => plan.warnings ?? []))],
  };
}

export function actionOf({ before, after }: FileChange): "create" | "modify" | "delete" {
  return after === undefined ? "delete" : before === undefined ? "create" : "modify";
}

export function fileChange(
  folder: Folder,
  name: string,
  after: string | undefined,
  role: FileChange["role"] = "script",
): FileChange {
  const before = folder.files.has(name) ? (textOf(folder, name) ?? "") : undefined;
  return {
    path: join(folder.path, name),
    role,
    before,
    after,
    executable: after?.startsWith("#!") ?? false,
  };
}
