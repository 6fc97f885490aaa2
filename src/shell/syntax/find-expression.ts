import { isKnown } from "../../base/marks.ts";
import { baseName } from "../../base/paths.ts";
import { wildcard } from "../../base/wildcard.ts";

/** One file as `find` meets it, and what the expression has done with it so far. */
export interface Visit {
  path: string;
  isFolder: boolean;
  isEmptyFolder(): boolean;
  /** The actions reached, by their position in the arguments. */
  reached: Set<number>;
  pruned: boolean;
  /** A test on its name or path held. */
  named: boolean;
  /** A test was met that only the file's age, size or the like could answer. */
  doubtful: boolean;
}

export interface Action {
  position: number;
  name: string;
  argv: string[];
}

export interface Expression {
  holds: Test;
  actions: Action[];
  /** The patterns given to `-name`. */
  names: string[];
  testsPaths: boolean;
  /** The search follows links or has a word that is not known, so a search cannot tell all that it matches. */
  open: boolean;
  /** In words. */
  length: number;
  minDepth: number;
  maxDepth: number;
}

/** Undefined where only the file's age, size or the like could tell. */
type Answer = boolean | undefined;
type Test = (visit: Visit) => Answer;

const RUNS_A_COMMAND = /^-(?:exec|ok)(?:dir)?$/;
const TAKES_NOTHING =
  /^-(?:d|depth|empty|x?dev|mount|follow|no(?:user|group|leaf)|\w+able|true|false|quit|daystart|(?:no)?warn|(?:no)?ignore_readdir_race)$/;

/** Parses what follows the starting points of a `find` command. */
export function parseExpression(words: readonly string[]): Expression {
  const found = {
    actions: [] as Action[],
    names: [] as string[],
    testsPaths: false,
    open: words.includes("-follow"),
    minDepth: 0,
    maxDepth: Infinity,
  };
  // Going depth first, find meets a folder too late to prune it.
  const prunes = !words.some((word) => /^-(?:d|depth|delete)$/.test(word));
  let at = 0;

  function alternatives(): Test {
    const groups: Test[][] = [[]];
    while (at < words.length && words[at] !== ")") {
      if (/^(?:-o|-or|,)$/.test(words[at] ?? "")) groups.push([]);
      if (/^(?:-o|-or|,|-a|-and)$/.test(words[at] ?? "")) at += 1;
      else groups.at(-1)?.push(primary());
    }
    at += 1;
    return not(all(groups.map((tests) => not(all(tests)))));
  }

  function primary(): Test {
    const position = at;
    const word = words[at++] ?? "";
    found.open ||= !isKnown(word);
    if (word === "(") return alternatives();
    if (word === "!" || word === "-not") return not(primary());
    if (RUNS_A_COMMAND.test(word) || /^-(?:delete|print[0f]?|ls)$/.test(word)) {
      return action(word, position);
    }
    if (word === "-prune") return (visit) => !prunes || visit.doubtful || mark(visit, "pruned");
    if (word === "-empty") {
      return (visit) => (visit.isFolder ? visit.isEmptyFolder() : doubt(visit));
    }
    if (/^-(?:d|depth|x?dev|mount|follow|true)$/.test(word)) return () => true;
    if (TAKES_NOTHING.test(word) || !word.startsWith("-")) return doubt;
    return withValue(word, words[at++] ?? "");
  }

  function action(name: string, position: number): Test {
    const argv = RUNS_A_COMMAND.test(name) ? command() : [];
    if (name === "-printf") at += 1;
    found.actions.push({ position, name, argv });
    return (visit) => {
      visit.reached.add(position);
      // A command may fail.
      return argv.length > 0 ? undefined : true;
    };
  }

  function command(): string[] {
    const start = at;
    while (at < words.length && words[at] !== ";" && !(words[at] === "+" && at > start)) at += 1;
    return words.slice(start, at++);
  }

  function withValue(word: string, value: string): Test {
    found.open ||= !isKnown(value) && /name|path|type|depth/.test(word);
    if (word === "-type") return (visit) => isOfType(visit, value);
    if (word === "-mindepth" || word === "-maxdepth") {
      found[word === "-mindepth" ? "minDepth" : "maxDepth"] = Number(value);
      return () => true;
    }
    const [, anyCase, subject] = /^-(i?)(name|path|wholename)$/.exec(word) ?? [];
    if (!subject) return doubt;
    if (subject === "name") found.names.push(value);
    else found.testsPaths = true;
    const fold = (text: string): string => (anyCase ? text.toLowerCase() : text);
    const matches = wildcard(fold(value));
    return (visit) =>
      matches(fold(subject === "name" ? baseName(visit.path) : visit.path)) && mark(visit, "named");
  }

  const tests: Test[] = [];
  while (at < words.length) tests.push(alternatives());
  return { ...found, length: words.length, holds: all(tests) };
}

function all(tests: Test[]): Test {
  return (visit) => {
    let answer: Answer = true;
    for (const test of tests) {
      const next = test(visit);
      if (next === false) return false;
      answer &&= next;
    }
    return answer;
  };
}

function not(test: Test): Test {
  return (visit) => {
    const answer = test(visit);
    return answer === undefined ? undefined : !answer;
  };
}

/** A listing tells only folders from the rest, so links and the like are in doubt. */
function isOfType(visit: Visit, types: string): Answer {
  if (visit.isFolder) return types.includes("d");
  return types.includes("f") || (types !== "d" && doubt(visit));
}

function doubt(visit: Visit): undefined {
  visit.doubtful = true;
  return undefined;
}

function mark(visit: Visit, flag: "pruned" | "named"): true {
  visit[flag] = true;
  return true;
}
