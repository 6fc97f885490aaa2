import { programName } from "../../../src/base/index.ts";
import { isAmong } from "../../../src/shell/index.ts";
import {
  lookUp,
  NEEDLESS_WORD,
  NO_SUBCOMMANDS,
  OWN_SUBCOMMANDS,
  SAME_AS,
  WHOLE_FLAGS,
} from "./programs.ts";

export interface Word {
  text: string;
  /** The word's place in `argv`. */
  at: number;
}

export interface Flag extends Word {
  value: string | undefined;
}

/** A command or a rule, with each word in its usual spelling. */
export interface Words {
  program: string;
  argv: string[];
  operands: Word[];
  flags: Flag[];
  /** The program has no subcommands. */
  flat: boolean;
}

export function usualName(word: string): string[] {
  const name = programName(word).replace(/^(python|pip)3\.\d+$/, "$1");
  return (SAME_AS.get(name) ?? name).split(" ");
}

/** In a rule, any word after a flag is its value. In a command, only where that is known. */
export function readWords([first = "", ...rest]: readonly string[], isRule = false): Words {
  const argv = [...usualName(first), ...rest];
  const [program = ""] = argv;
  if (NEEDLESS_WORD.get(program)?.test(`${argv[1]} ${argv[2]}`)) argv.splice(1, 1);
  const [operands, flags]: [Word[], Flag[]] = [[], []];
  let hasFlagsLeft = true;
  for (let at = 1; at < argv.length; at += 1) {
    const word = argv[at] ?? "";
    const rows = [`${program}/${operands[0]?.text}`, program];
    if (word === "--" && hasFlagsLeft) hasFlagsLeft = false;
    else if (hasFlagsLeft && /^-./s.test(word)) {
      for (const flag of flagsIn(word, at, program, rows)) flags.push(flag);
      const last = flags.at(-1) as Flag;
      const isValued = lookUp(last.text, ...rows).takes === "=";
      const takesNext = isValued || (isRule && /^[^-]/.test(argv[at + 1] ?? ""));
      if (takesNext) last.value ??= argv[++at];
    } else {
      // The program has aliases for the first operand, and its subcommand for the second.
      const [text = word] = lookUp(word, rows[1 - operands.length] ?? "").spellings;
      operands.push({ text, at });
    }
  }
  const flat =
    isAmong(program, NO_SUBCOMMANDS) && !isAmong(operands[0]?.text, OWN_SUBCOMMANDS.get(program));
  return { program, argv, operands, flags: withoutUndone(flags), flat };
}

/** A later `--verify` undoes `--no-verify`. */
function withoutUndone(flags: Flag[]): Flag[] {
  const lastAt = new Map(flags.map(({ text, at }) => [text, at]));
  return flags.filter(
    ({ text, at }) => !text.startsWith("--no-") || (lastAt.get(`--${text.slice(5)}`) ?? 0) < at,
  );
}

/** `--name=value`, or a group of letters whose last may have its value joined to it. */
function flagsIn(word: string, at: number, program: string, rows: string[]): Flag[] {
  const isWhole = isAmong(program, WHOLE_FLAGS);
  if (isWhole || word.startsWith("--")) {
    const [name = "", value] = word.slice(Number(isWhole && word[1] === "-")).split(/=(.*)/s);
    return [{ text: lookUp(name, ...rows).spellings[0] ?? name, value, at }];
  }
  const flags: Flag[] = [];
  for (let letter = 1; letter < word.length && !flags.at(-1)?.value; letter += 1) {
    const { spellings, takes } = lookUp(`-${word[letter]}`, ...rows);
    const value = (takes || word[letter + 1] === "=") && word.slice(letter + 1).replace(/^=/, "");
    flags.push({ text: spellings[0] ?? "", value: value || undefined, at });
  }
  return flags;
}

export function flagValues({ flags }: Words, names: string): string[] {
  return flags.filter(({ text }) => isAmong(text, names)).map(({ value }) => value ?? "");
}

export function hasFlag(words: Words, names: string): boolean {
  return flagValues(words, names).length > 0;
}

export function operandsOf({ operands }: Words): string[] {
  return operands.map(({ text }) => text);
}
