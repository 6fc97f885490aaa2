import { kindOf, realDisk } from "../../src/base/files.ts";
import { bestGuess, FRESH } from "../../src/base/marks.ts";
import { type Lookup, resolvePath } from "../../src/base/real-path.ts";
import { type Bases, pathBelow, pathMatcher } from "../../src/runtime/path-patterns.ts";
import type { Change } from "../../src/shell/index.ts";
import {
  builtInRule,
  ENV_FILE,
  HOOKKIT_FILE,
  isTemplate,
  type Rule,
  USER_PATTERN,
} from "./rules.ts";

export interface Offence {
  /** As the agent should see it: from the project's root where it lies inside. */
  path: string;
  rule: Rule;
}

interface Policy {
  protect: readonly string[];
  allow: readonly string[];
  /** The folder that this script runs from, wherever the agent keeps it. */
  ownFolder: string;
}

const MAX_ENTRIES = 20_000;
// Tools fill these, with lock files and copies of .env among the rest.
const GENERATED = ["node_modules", ".next", ".nuxt", ".venv", "venv", "target", "dist", "build"];

/** Makes the function that says which protected path a change would touch. */
export function judge(
  policy: Policy,
  bases: Bases,
  lookup: Lookup,
): (change: Change) => Offence | undefined {
  const isAdded = pathMatcher(policy.protect, bases, { ignoreCase: true });
  const isAllowed = pathMatcher(policy.allow, bases, { ignoreCase: true });
  const scratch = [FRESH, bases.temp, resolvePath("/tmp", true, lookup)];
  let entriesLeft = MAX_ENTRIES;

  function offenceAt(path: string, isFolder: boolean): Offence | undefined {
    const inScratch =
      !pathBelow(bases.root, path) &&
      scratch.some((folder) => {
        // The project or the home folder may itself be in a temp folder.
        const topOf = (inner: string): string | undefined =>
          pathBelow(folder, inner)?.split("/")[0];
        return topOf(path) && ![bases.root, bases.home].map(topOf).includes(topOf(path));
      });
    const named = inScratch ? undefined : builtInRule(namesThatCount(path, bases.root));
    const own = path === policy.ownFolder || pathBelow(policy.ownFolder, path);
    // A virtualenv is often called .env.
    const builtIn = own ? HOOKKIT_FILE : named === ENV_FILE && isFolder ? undefined : named;
    const rule = builtIn ?? (isAdded(path, isFolder) ? USER_PATTERN : undefined);
    if (!rule || isAllowed(path, isFolder)) return undefined;
    return { path: pathBelow(bases.root, path) ?? path, rule };
  }

  /** The first protected path in a folder that is moved, deleted or copied over, nearest first. */
  function offenceWithin(top: string, change: Change): Offence | undefined {
    if (pathBelow(top, policy.ownFolder) && change.reach === "all" && !change.copyOf) {
      return offenceAt(policy.ownFolder, true);
    }
    const inProject = top === bases.root || pathBelow(bases.root, top);
    const folders = inProject ? [top] : pathBelow(top, bases.root) ? [bases.root] : [];
    for (const folder of folders) {
      if (folder !== bases.root && GENERATED.some((name) => folder.endsWith(`/${name}`))) continue;
      for (const { name, isFolder } of realDisk.list(folder)) {
        if (entriesLeft-- <= 0) return undefined;
        const path = `${folder}/${name}`;
        if (change.copyOf && !kindOf(change.copyOf + path.slice(top.length))) continue;
        const offence = offenceAt(path, isFolder);
        if (offence && (change.reach === "all" || offence.rule === ENV_FILE)) return offence;
        if (isFolder && !offence) folders.push(path);
      }
    }
    return undefined;
  }

  return (change) => {
    const written = bestGuess(change.path);
    const itself = resolvePath(written, false, lookup);
    const target = change.action === "write" ? resolvePath(written, true, lookup) : itself;
    const kind = kindOf(target);
    if (change.ifAbsent && kind) return undefined;
    if (change.action === "delete" && /\/\.git\/(?:worktrees\/[^/]+\/)?index\.lock$/.test(itself)) {
      return undefined;
    }
    const isFolder = kind === "folder";
    const offence = offenceAt(itself, isFolder) ?? offenceAt(target, isFolder);
    if (offence?.rule === ENV_FILE && !kind && isTemplate(change.copyOf ?? "")) return undefined;
    const reachesIn = change.reach === "all" || change.reach === "ignored";
    const entered = reachesIn && kind === "folder" && lookup(target) === true;
    return offence ?? (entered ? offenceWithin(target, change) : undefined);
  };
}

/** Drops the folders that a path shares with the project's own path. */
function namesThatCount(path: string, root: string): string {
  const [names, above] = [path.split("/"), root.split("/")];
  const first = names.findIndex((name, index) => name !== above[index]);
  return first < 0 ? "" : names.slice(first).join("/");
}
