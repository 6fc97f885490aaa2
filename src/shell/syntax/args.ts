import { bestGuess } from "../../base/marks.ts";

/** How a program reads its options. Names are listed with spaces between: `-t --target`. */
export interface Syntax {
  /** Options with a value, joined to them or in the next word. */
  valued?: string;
  /** Short options whose value, if any, is joined to them: `sed -i.bak`. */
  joined?: string;
  /** Options end at the first operand, as they do for a program that runs another. */
  ordered?: boolean;
  /** An option with one dash is a whole word too, not a group of letters: `arch -arm64`. */
  whole?: boolean;
  /** A long option with a value may be cut short: `--out L`. */
  abbreviated?: boolean;
}

export interface Args {
  options: [name: string, value: string | undefined][];
  operands: string[];
}

/** Reads arguments as getopt does. */
export function parseArgs(words: readonly string[], syntax: Syntax = {}): Args {
  const valued = syntax.valued?.split(" ") ?? [];
  const joined = syntax.joined?.split(" ") ?? [];
  const takesValue = (name: string): boolean =>
    valued.some((full) => (syntax.abbreviated ? full.startsWith(name) : full === name));
  const args: Args = { options: [], operands: [] };
  for (let at = 0; at < words.length; at += 1) {
    const word = bestGuess(words[at] ?? "");
    const isOption = word.startsWith("-") && word !== "-";
    if (word === "--" || (!isOption && syntax.ordered)) {
      args.operands = args.operands.concat(words.slice(isOption ? at + 1 : at));
      break;
    }
    if (!isOption) args.operands.push(words[at] ?? "");
    else if (word.startsWith("--") || syntax.whole) {
      const [name = word, value] = word.split(/=(.*)/s);
      args.options.push([name, value ?? (takesValue(name) ? words[++at] : undefined)]);
    } else {
      for (let letter = 1; letter < word.length; letter += 1) {
        const name = `-${word[letter]}`;
        if (!valued.includes(name) && !joined.includes(name)) args.options.push([name, undefined]);
        else {
          const rest = word.slice(letter + 1);
          args.options.push([name, rest || (valued.includes(name) ? words[++at] : undefined)]);
          break;
        }
      }
    }
  }
  return args;
}

function named({ options }: Args, names: string | undefined): Args["options"] {
  const wanted = names?.split(" ") ?? [];
  // A long option may be cut short: `--recur`.
  return options.filter(([name]) =>
    wanted.some((full) => full === name || (name.startsWith("--") && full.startsWith(name))),
  );
}

export function has(args: Args, names: string | undefined): boolean {
  return named(args, names).length > 0;
}

export function optionValues(args: Args, names: string | undefined): string[] {
  return named(args, names).flatMap(([, value]) => value ?? []);
}

export function optionValue(args: Args, names: string | undefined): string | undefined {
  return optionValues(args, names).at(-1);
}
