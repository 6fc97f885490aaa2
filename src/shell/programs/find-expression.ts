import { baseName } from "../../base/paths.ts";
import { wildcard } from "../../base/wildcard.ts";

/** One file as `find` meets it, and what the expression has done with it so far. */
export interface Visit {
  path: string;
  isFolder: boolean;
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
  holds(visit: Visit): boolean;
  actions: Action[];
  /** The patterns given to `-name`. */
  names: string[];
  minDepth: number;
  maxDepth: number;
}

type Test = (visit: Visit) => boolean;

const RUNS_A_COMMAND = /^-(?:exec|ok)(?:dir)?$/;
const TAKES_NOTHING =
  /^-(?:d|depth|empty|x?dev|mount|follow|no(?:user|group|leaf)|\w+able|true|false|quit|daystart|(?:no)?warn|(?:no)?ignore_readdir_race)$/;

/** Parses what follows the starting points of a `find` command. */
export function parseExpression(words: readonly string[]): Expression {
  const found = { actions: [] as Action[], names: [] as string[], minDepth: 0, maxDepth: Infinity };
  let at = 0;

  function alternatives(): Test {
    const groups: Test[][] = [[]];
    while (at < words.length && words[at] !== ")") {
      if (/^(?:-o|-or|,)$/.test(words[at] ?? "")) groups.push([]);
      if (/^(?:-o|-or|,|-a|-and)$/.test(words[at] ?? "")) at += 1;
      else groups.at(-1)?.push(primary());
    }
    at += 1;
    return (visit) => groups.some((tests) => tests.every((test) => test(visit)));
  }

  function primary(): Test {
    const position = at;
    const word = words[at++] ?? "";
    if (word === "(") return alternatives();
    if (word === "!" || word === "-not") {
      const test = primary();
      return (visit) => !test(visit);
    }
    if (RUNS_A_COMMAND.test(word) || /^-(?:delete|print0?|ls)$/.test(word)) {
      found.actions.push({
        position,
        name: word,
        argv: RUNS_A_COMMAND.test(word) ? command() : [],
      });
      return (visit) => Boolean(visit.reached.add(position));
    }
    if (word === "-prune") return (visit) => mark(visit, "pruned");
    if (/^-(?:d|depth|x?dev|mount|follow|true)$/.test(word)) return () => true;
    if (TAKES_NOTHING.test(word) || !word.startsWith("-")) {
      return (visit) => mark(visit, "doubtful");
    }
    return withValue(word, words[at++] ?? "");
  }

  function command(): string[] {
    const start = at;
    while (at < words.length && words[at] !== ";" && !(words[at] === "+" && at > start)) at += 1;
    return words.slice(start, at++);
  }

  function withValue(word: string, value: string): Test {
    if (word === "-type") return (visit) => value.includes(visit.isFolder ? "d" : "f");
    if (word === "-mindepth" || word === "-maxdepth") {
      found[word === "-mindepth" ? "minDepth" : "maxDepth"] = Number(value);
      return () => true;
    }
    const [, anyCase, subject] = /^-(i?)(name|path|wholename)$/.exec(word) ?? [];
    if (!subject) return (visit) => mark(visit, "doubtful");
    if (subject === "name") found.names.push(value);
    const fold = (text: string): string => (anyCase ? text.toLowerCase() : text);
    const matches = wildcard(fold(value));
    return (visit) =>
      matches(fold(subject === "name" ? baseName(visit.path) : visit.path)) && mark(visit, "named");
  }

  const tests: Test[] = [];
  while (at < words.length) tests.push(alternatives());
  return { ...found, holds: (visit) => tests.every((test) => test(visit)) };
}

function mark(visit: Visit, flag: "pruned" | "named" | "doubtful"): true {
  visit[flag] = true;
  return true;
}
