import { type Call, type GuardContext, KEEP_FOLDER, type SettingsWatch } from "../../src/api.ts";
import {
  type Bases,
  FRESH,
  isSamePath,
  type Lookup,
  pathBelow,
  pathMatcher,
  resolvePath,
} from "../../src/base/index.ts";
import { type Generated, generatedIn } from "./lock-files.ts";
import type { protectFiles } from "./recipe.ts";
import {
  builtInRule,
  ENV_FILE,
  HOOKKIT_FILE,
  type PathRule,
  SETTINGS_FILE,
  USER_PATTERN,
} from "./rules.ts";
import { watchFinder } from "./settings-files.ts";

/** Which paths are protected in one project. Paths are resolved, with forward slashes. */
export interface Protection {
  root: string;
  /** The folder that this script runs from, wherever the agent keeps it. */
  ownFolder: string;
  lookup: Lookup;
  generated: Generated;
  /** The paths that the call moves away. */
  moved: Set<string>;
  /** The rules that protect a path, the built-in one first. */
  rulesFor(path: string, isFolder: boolean): PathRule[];
  /** For an agent's settings file, unless it is allowed. */
  watchFor(path: string): SettingsWatch | undefined;
}

export function protectedBy(
  call: Call,
  context: GuardContext<typeof protectFiles.options>,
  bases: Bases,
): Protection {
  const { options, lookup, wires } = context;
  const isAdded = pathMatcher(options.protect, bases, { ignoreCase: true });
  const isAllowed = pathMatcher(options.allow, bases, { ignoreCase: true });
  const ownFolder = resolvePath(context.folder, true, lookup);
  const tempFolders = [FRESH, bases.temp, resolvePath("/tmp", true, lookup)];
  const findWatch = watchFinder(context, call.cwd, bases.root);

  function usualRule(path: string, isFolder: boolean): PathRule | undefined {
    if (isSamePath(path, ownFolder) || pathBelow(ownFolder, path)) return HOOKKIT_FILE;
    // What an edit tool would put there is judged by itself.
    if (call.kind === "shell" && findWatch(path)) return SETTINGS_FILE;
    if (tempFolders.some((temp) => isScratch(path, temp, bases))) return undefined;
    const rule = builtInRule(namesThatCount(path, bases.root), wires);
    // A virtualenv is often called .env.
    return rule === ENV_FILE && isFolder ? undefined : rule;
  }

  function rulesFor(path: string, isFolder: boolean): PathRule[] {
    if (path.includes(`/hookkit/${KEEP_FOLDER}`)) return [];
    const usual = usualRule(path, isFolder);
    const rules = [...(usual ? [usual] : []), ...(isAdded(path, isFolder) ? [USER_PATTERN] : [])];
    return rules.length > 0 && isAllowed(path, isFolder) ? [] : rules;
  }

  const watchFor = (path: string): SettingsWatch | undefined =>
    isAllowed(path, false) ? undefined : findWatch(path);

  const { root } = bases;
  const moves = context.analysis.changes.filter(({ action }) => action === "move");
  const moved = new Set(moves.map(({ path }) => path));
  return { root, ownFolder, lookup, generated: generatedIn(root), moved, rulesFor, watchFor };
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
