import {
  type Bases,
  type Context,
  FRESH,
  KEEP_FOLDER,
  type Lookup,
  pathBelow,
  pathMatcher,
  resolvePath,
} from "../../src/runtime/index.ts";
import type { protectFiles } from "./recipe.ts";
import { builtInRule, ENV_FILE, HOOKKIT_FILE, type Rule, USER_PATTERN } from "./rules.ts";

/** Which paths are protected in one project. Paths are resolved, with forward slashes. */
export interface Protection {
  root: string;
  /** The folder that this script runs from, wherever the agent keeps it. */
  ownFolder: string;
  lookup: Lookup;
  ruleFor(path: string, isFolder: boolean): Rule | undefined;
}

export function protectedBy(
  context: Context<typeof protectFiles.options>,
  bases: Bases,
): Protection {
  const { options, lookup, wires } = context;
  const isAdded = pathMatcher(options.protect, bases, { ignoreCase: true });
  const isAllowed = pathMatcher(options.allow, bases, { ignoreCase: true });
  const ownFolder = resolvePath(context.folder, true, lookup);
  const tempFolders = [FRESH, bases.temp, resolvePath("/tmp", true, lookup)];

  function usualRule(path: string, isFolder: boolean): Rule | undefined {
    if (path === ownFolder || pathBelow(ownFolder, path)) return HOOKKIT_FILE;
    if (tempFolders.some((temp) => isScratch(path, temp, bases))) return undefined;
    const rule = builtInRule(namesThatCount(path, bases.root), wires);
    // A virtualenv is often called .env.
    return rule === ENV_FILE && isFolder ? undefined : rule;
  }

  function ruleFor(path: string, isFolder: boolean): Rule | undefined {
    if (path.includes(`/hookkit/${KEEP_FOLDER}`)) return undefined;
    const rule = usualRule(path, isFolder) ?? (isAdded(path, isFolder) ? USER_PATTERN : undefined);
    return rule && !isAllowed(path, isFolder) ? rule : undefined;
  }

  return { root: bases.root, ownFolder, lookup, ruleFor };
}

/** In a temp folder, but not beside the project or the home folder, which may be in one too. */
function isScratch(path: string, temp: string, { root, home }: Bases): boolean {
  const topOf = (inner: string): string | undefined => pathBelow(temp, inner)?.split("/")[0];
  const top = topOf(path);
  return top !== undefined && top !== topOf(root) && top !== topOf(home) && !pathBelow(root, path);
}

/** Drops the folders that a path shares with the project's own path. */
function namesThatCount(path: string, root: string): string {
  const [names, above] = [path.split("/"), root.split("/")];
  const first = names.findIndex((name, index) => name !== above[index]);
  return first < 0 ? "" : names.slice(first).join("/");
}
