import { posix } from "node:path";
import type { DiskEntry } from "../../../base/files.ts";
import { BELOW, isKnown, UNKNOWN } from "../../../base/marks.ts";
import { locate } from "../../../base/paths.ts";
import { wildcard } from "../../../base/wildcard.ts";
import type { Expression, Visit } from "../../syntax/find-expression.ts";
import type { Change } from "../../types.ts";
import type { Trace } from "../frame.ts";

/** Stands for the action of an expression that names none. */
export const IMPLIED_PRINT = -1;

export interface Search {
  /** The files that reach an action, or may. */
  visits: Visit[];
  /** `find` would act on nothing else. */
  complete: boolean;
}

/** Applies the expression to one file. */
export function visit(
  path: string,
  isFolder: boolean,
  expression: Expression,
  isEmptyFolder = (): boolean => false,
): Visit {
  const reached = new Set<number>();
  const met = {
    path,
    isFolder,
    isEmptyFolder,
    reached,
    pruned: false,
    named: false,
    doubtful: false,
  };
  if (expression.holds(met) !== false && expression.actions.length === 0) {
    reached.add(IMPLIED_PRINT);
  }
  return met;
}

/** Applies the expression to the real folder, nearest files first, as far as the limit. */
export function search(root: string, expression: Expression, cwd: string, trace: Trace): Search {
  const top = locate(cwd, root);
  const queue = [{ path: root, isFolder: trace.disk.kind(top) === "folder", depth: 0 }];
  const visits: Visit[] = [];
  let complete = isKnown(top) && !top.includes(BELOW) && !expression.open;

  for (const { path, isFolder, depth } of queue) {
    trace.filesLeft -= 1 + expression.length / 10;
    if (trace.filesLeft < 0) return { visits, complete: false };
    const list = (): DiskEntry[] => trace.disk.list(locate(cwd, path));
    if (depth >= expression.minDepth) {
      const met = visit(path, isFolder, expression, () => list().length === 0);
      // A test of age or size alone picks files that cannot be told from the rest.
      if (met.reached.size > 0 && met.doubtful && !met.named) complete = false;
      else if (met.reached.size > 0) visits.push(met);
      if (met.pruned) continue;
    }
    if (!isFolder || depth >= expression.maxDepth) continue;
    if (depth > 0 && path.endsWith("/node_modules")) visits.push(...unsearched(path, expression));
    else {
      const base = path.replace(/\/$/, "");
      for (const entry of list()) {
        queue.push({ path: `${base}/${entry.name}`, isFolder: entry.isFolder, depth: depth + 1 });
      }
    }
  }
  return { visits, complete };
}

/** What may match in a folder that is too large to search: each name asked for, or anything. */
function unsearched(folder: string, expression: Expression): Visit[] {
  const paths = [BELOW, ...expression.names.map((name) => `${BELOW}/${name}`)];
  return paths
    .flatMap((path) =>
      [false, true].map((isFolder) => visit(`${folder}/${path}`, isFolder, expression)),
    )
    .filter(({ reached }) => reached.size > 0);
}

/** Whether an earlier write on the line may put something under `top` that the search would match. */
export function mayAddMatch({ path, reach }: Change, top: string, expression: Expression): boolean {
  if (path.includes(UNKNOWN)) return true;
  const way = posix.relative(top, path);
  if (way.split("/").every((name) => name === ".." || name === "")) return true;
  if (way.startsWith("../")) return false;
  if (reach || expression.names.length === 0 || expression.testsPaths) return true;
  const names = way.toLowerCase().split("/");
  return expression.names.some((pattern) => names.some(wildcard(pattern.toLowerCase())));
}
