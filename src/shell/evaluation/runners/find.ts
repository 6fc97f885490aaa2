import { BELOW, isKnown, SUPERSEDED } from "../../../base/marks.ts";
import { locate } from "../../../base/paths.ts";
import { hasWildcard } from "../../../base/wildcard.ts";
import { type Action, type Expression, parseExpression } from "../../syntax/find-expression.ts";
import type { Frame } from "../frame.ts";
import { recordChange } from "../record.ts";
import type { State } from "../state.ts";
import { IMPLIED_PRINT, mayAddMatch, type Search, search, visit } from "./find-search.ts";
import { type Items, runForEach } from "./repeaters.ts";
import type { Invoke } from "./runner.ts";

const MAX_EARLIER_WRITES = 200;

/** Follows `find`: what it deletes, what it runs on each match, and what it prints. */
export function runFind(
  words: readonly string[],
  state: State,
  frame: Frame,
  invoke: Invoke,
): void {
  const { roots, expression } = readFind(words);
  const matchesOf = searcher(roots, expression, state, frame);

  for (const action of expression.actions) {
    const run = (path: string, within: Frame): void => {
      if (action.name === "-delete") recordChange({ action: "delete", path }, state, within);
      else execute(action, path, state, within, invoke);
    };
    if (action.name !== "-delete" && action.argv.length === 0) continue;
    const standIns = standInsFor(action.position, roots, expression, "");
    runForEach(standIns, () => matchesOf(action.position), run, { ...frame, sweeping: true });
  }

  const print = expression.actions.find(({ name }) => name.startsWith("-print"));
  const position = print?.position ?? IMPLIED_PRINT;
  frame.printed.push(() => {
    const { items, complete } = matchesOf(position);
    // What -printf or a command under -exec prints is not among the matches.
    const alone = expression.actions.every(
      (action) => action === print && action.name !== "-printf",
    );
    const standIns = standInsFor(position, roots, expression, complete && alone ? SUPERSEDED : "");
    return `${[...standIns, ...items].join("\n")}\n`;
  });
}

function readFind(words: readonly string[]): { roots: string[]; expression: Expression } {
  const optionCount = countWhile(words, (word) => /^-(?:[HLPEXdsxf]+|O\d)$/.test(word));
  const rest = words.slice(optionCount);
  const rootCount = countWhile(rest, (word) => !/^[-(!]/.test(word));
  const options = words.slice(0, optionCount).join("");
  const asTests = [
    ...(options.includes("L") ? ["-follow"] : []),
    ...(options.includes("d") ? ["-depth"] : []),
  ];
  return {
    roots: rootCount > 0 ? rest.slice(0, rootCount) : ["."],
    expression: parseExpression([...asTests, ...rest.slice(rootCount)]),
  };
}

function countWhile(words: readonly string[], holds: (word: string) => boolean): number {
  const index = words.findIndex((word) => !holds(word));
  return index < 0 ? words.length : index;
}

/** Gives the files that reach the action at a position. The disk is searched once, on first use. */
function searcher(
  roots: string[],
  expression: Expression,
  { cwd }: State,
  { trace }: Frame,
): (position: number) => Items {
  // Later changes must not count, and the search may be made after them.
  const writeCount = trace.writes.length;
  const isDisturbed = (root: string): boolean =>
    writeCount > MAX_EARLIER_WRITES ||
    trace.writes
      .slice(0, writeCount)
      .some((write) => mayAddMatch(write, locate(cwd, root), expression));
  let searches: Search[] | undefined;
  return (position) => {
    searches ??= roots.map((root) => search(root, expression, cwd, trace));
    const visits = searches
      .flatMap((one) => one.visits)
      .filter(({ reached }) => reached.has(position));
    return {
      items: [...new Set(visits.map(({ path }) => path))],
      complete: searches.every(({ complete }) => complete) && !roots.some(isDisturbed),
    };
  };
}

/** Anything under each root, and each name that is spelled out, whether or not the search meets it. */
function standInsFor(
  position: number,
  roots: string[],
  expression: Expression,
  mark: string,
): string[] {
  const spelled = expression.names.filter((name) => isKnown(name) && !hasWildcard(name));
  return roots.flatMap((root) => {
    const base = root.replace(/\/$/, "");
    const meant = spelled.filter((name) =>
      visit(`${base}/${name}`, false, expression).reached.has(position),
    );
    return [BELOW, ...meant].map((name) => `${base}/${mark}${name}`);
  });
}

function execute(
  { name, argv }: Action,
  path: string,
  state: State,
  frame: Frame,
  invoke: Invoke,
): void {
  const inItsFolder = name.endsWith("dir");
  const found = inItsFolder ? locate(state.cwd, path) : path;
  const cwd = inItsFolder ? found.replace(/\/[^/]*$/, "") : state.cwd;
  invoke(
    argv.map((word) => word.replaceAll("{}", () => found)),
    { ...state, cwd },
    frame,
  );
}
