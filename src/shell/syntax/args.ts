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

type Option = [name: string, value: string | undefined];

export interface Args {
  options: Option[];
  operands: string[];
}

/** Reads arguments as getopt does. */
export function parseArgs(words: readonly string[], syntax: Syntax = {}): Args {
  const args: Args = { options: [], operands: [] };
  let at = 0;
  const takeNext = (): string | undefined => words[++at];
  for (; at < words.length; at += 1) {
    const word = bestGuess(words[at] ?? "");
    const isOption = word.startsWith("-") && word !== "-";
    if (word === "--" || (!isOption && syntax.ordered)) {
      args.operands = args.operands.concat(words.slice(isOption ? at + 1 : at));
      break;
    }
    if (!isOption) args.operands.push(words[at] ?? "");
    else if (word.startsWith("--") || syntax.whole)
      args.options.push(wholeOption(word, syntax, takeNext));
    else addLetters(args.options, word, syntax, takeNext);
  }
  return args;
}

type TakeNext = () => string | undefined;

/** `--name`, `--name=value` or `--name value`. */
function wholeOption(word: string, { valued, abbreviated }: Syntax, takeNext: TakeNext): Option {
  const [name = word, value] = word.split(/=(.*)/s);
  const takesValue = valued
    ?.split(" ")
    .some((full) => (abbreviated ? full.startsWith(name) : full === name));
  return [name, value ?? (takesValue ? takeNext() : undefined)];
}

/** `-rf`. A letter that takes a value gets the rest of the word. */
function addLetters(options: Option[], word: string, syntax: Syntax, takeNext: TakeNext): void {
  const [valued, joined] = [syntax.valued?.split(" "), syntax.joined?.split(" ")];
  for (let letter = 1; letter < word.length; letter += 1) {
    const name = `-${word[letter]}`;
    const isValued = valued?.includes(name);
    if (isValued || joined?.includes(name)) {
      options.push([name, word.slice(letter + 1) || (isValued ? takeNext() : undefined)]);
      return;
    }
    options.push([name, undefined]);
  }
}

function named({ options }: Args, names: string | undefined): Option[] {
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
