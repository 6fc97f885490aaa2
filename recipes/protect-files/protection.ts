import type { Agent, Call, Context } from "../../src/api.ts";
import {
  type Bases,
  FRESH,
  type Lookup,
  pathBelow,
  pathMatcher,
  resolvePath,
} from "../../src/base/index.ts";
import { type Generated, generatedIn } from "./lock-files.ts";
import { builtInRule, ENV_FILE, type PathRule, SETTINGS_FILE, USER_PATTERN } from "./rules.ts";
import { settingsFinder } from "./settings-files.ts";

/** Which paths are protected in one project. Paths are resolved, with forward slashes. */
export interface Protection {
  root: string;

  lookup: Lookup;
  generated: Generated;
  /** The paths that the call moves away. */
  moved: Set<string>;
  /** The rules that protect a path, the built-in one first. */
  rulesFor(path: string, isFolder: boolean): PathRule[];
  /** The agent that loads a path as its settings, unless the path is allowed. */
  agentFor(path: string): Agent | undefined;
}

export function protectedBy(
  call: Call,
  context: Context,
  options: Record<"protect" | "allow", readonly string[]>,
  bases: Bases,
): Protection {
  const { lookup } = context;
  const isAdded = pathMatcher(options.protect, bases, { ignoreCase: true });
  const isAllowed = pathMatcher(options.allow, bases, { ignoreCase: true });

  const tempFolders = [FRESH, bases.temp, resolvePath("/tmp", true, lookup)];
  const findAgent = settingsFinder(context, call.cwd, bases.root);

  function usualRule(path: string, isFolder: boolean): PathRule | undefined {
    // What an edit tool would put there is judged by itself.
    if (call.kind === "shell" && findAgent(path)) return SETTINGS_FILE;
    if (tempFolders.some((temp) => isScratch(path, temp, bases))) return undefined;
    const rule = builtInRule(namesThatCount(path, bases.root));
    // A virtualenv is often called .env.
    return rule === ENV_FILE && isFolder ? undefined : rule;
  }

  function rulesFor(path: string, isFolder: boolean): PathRule[] {
    const usual = usualRule(path, isFolder);
    const rules = [...(usual ? [usual] : []), ...(isAdded(path, isFolder) ? [USER_PATTERN] : [])];
    return rules.length > 0 && isAllowed(path, isFolder) ? [] : rules;
  }

  const agentFor = (path: string): Agent | undefined =>
    isAllowed(path, false) ? undefined : findAgent(path);

  const { root } = bases;
  const moves = context.analysis.changes.filter(({ action }) => action === "move");
  const moved = new Set(moves.map(({ path }) => path));
  return { root, lookup, generated: generatedIn(root), moved, rulesFor, agentFor };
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
