import { BELOW } from "../../base/marks.ts";
import { locate } from "../../base/paths.ts";
import { hasWildcard } from "../../base/wildcard.ts";
import { type Frame, record } from "../evaluation/frame.ts";
import type { State } from "../evaluation/state.ts";
import { type Action, type Expression, parseExpression, type Visit } from "./find-expression.ts";
import { type Invoke, runForEach } from "./repeaters.ts";

const MAX_FILES = 5000;
const COST_OF_A_FILE = 10;

/** Follows `find`: what it deletes, what it runs on each match, and what it prints. */
export function runFind(
  words: readonly string[],
  state: State,
  frame: Frame,
  invoke: Invoke,
): void {
  const rest = words.slice(countWhile(words, (word) => /^-(?:[HLPEXdsx]|O\d)$/.test(word)));
  const rootCount = countWhile(rest, (word) => !/^[-(!]/.test(word));
  const roots = rootCount > 0 ? rest.slice(0, rootCount) : ["."];
  const expression = parseExpression(rest.slice(rootCount));
  // What the search finds may change before it runs, so each root also stands for anything in it.
  const anything = roots.map((root) => `${root}/${BELOW}`);

  let visits: Visit[] | undefined;
  const matches = (action?: Action): string[] => {
    visits ??= roots.flatMap((root) => search(root, expression, state, frame));
    return visits
      .filter((visit) => visit.reached.has(action?.position ?? -1))
      .map((visit) => visit.path);
  };

  const sweeping = { ...frame, sweeping: true };
  for (const action of expression.actions) {
    if (action.name === "-delete") {
      for (const path of [...anything, ...matches(action)]) {
        record({ action: "delete", path }, state, sweeping);
      }
    } else if (action.argv.length > 0) {
      const inItsFolder = action.name.endsWith("dir");
      const run = (path: string): void => {
        const found = inItsFolder ? locate(state.cwd, path) : path;
        const cwd = inItsFolder ? found.replace(/\/[^/]*$/, "") : state.cwd;
        const argv = action.argv.map((word) => word.replaceAll("{}", () => found));
        invoke(argv, { ...state, cwd }, sweeping);
      };
      runForEach(anything, () => matches(action), run, frame);
    }
  }
  const print = expression.actions.find((action) => action.name.startsWith("-print"));
  frame.stdout.push(() => `${[...anything, ...matches(print)].join("\n")}\n`);
}

function countWhile(words: readonly string[], holds: (word: string) => boolean): number {
  const index = words.findIndex((word) => !holds(word));
  return index < 0 ? words.length : index;
}

/** Applies the expression to the real folder, nearest files first, as far as the limit. */
function search(root: string, expression: Expression, state: State, { trace }: Frame): Visit[] {
  const base = root.replace(/\/$/, "");
  const queue = [
    { path: root, isFolder: trace.disk.kind(locate(state.cwd, root)) === "folder", depth: 0 },
    // A name spelt out is meant, whether or not the search gets far enough to meet it.
    ...expression.names
      .filter((name) => !hasWildcard(name))
      .map((name) => ({ path: `${base}/${name}`, isFolder: false, depth: 1 })),
  ];
  const visits: Visit[] = [];
  for (const { path, isFolder, depth } of queue) {
    if (!trace.spend(COST_OF_A_FILE + expression.names.length)) break;
    const reached = new Set<number>();
    const visit = { path, isFolder, reached, pruned: false, named: false, doubtful: false };
    if (depth >= expression.minDepth) {
      if (expression.holds(visit) && expression.actions.length === 0) reached.add(-1);
      if (reached.size > 0 && (visit.named || !visit.doubtful)) visits.push(visit);
    }
    const enter = isFolder && !visit.pruned && (depth === 0 || !path.endsWith("/node_modules"));
    if (!enter || depth >= expression.maxDepth || queue.length >= MAX_FILES) continue;
    for (const entry of trace.disk.list(locate(state.cwd, path))) {
      const child = `${depth === 0 ? base : path}/${entry.name}`;
      queue.push({ path: child, isFolder: entry.isFolder, depth: depth + 1 });
    }
  }
  return visits;
}
