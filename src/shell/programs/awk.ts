import { UNKNOWN } from "../../base/marks.ts";
import { type Args, has, optionValues, parseArgs } from "../syntax/args.ts";

/** What an awk command line does beside reading, as far as the strings in its program tell. */
export interface Awk {
  /** Text that it gives to a shell. */
  commands: string[];
  /** The lines that it prints. */
  printed: string[];
  written: string[];
  appended: string[];
  /** The input files, under gawk's `-i inplace`. */
  edited: string[];
}

/** A string, a comment, or a regular expression where a pattern or an argument may start. */
const DATA =
  /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|#.*|(?<=(?:^|[~(,!&|{};]) ?)\/(?:\\.|[^\\/\n]){1,200}\//gm;
const SYSTEM = /\bsystem ?\(([^;{}\n]{1,400})/g;
const GETLINE = /(§\d+§[^;{}|\n]{0,200})\| ?getline/g;
const PRINT = /\bprintf?\b([^;{}|>\n]{0,400})(?:(\||>>?) ?([^;{}\n]{1,200}))?/g;

export function readAwk(words: readonly string[]): Awk {
  const args = parseArgs(words, { valued: "-f --file -e --source -i --include -v --assign -F" });
  const byOption = has(args, "-f --file -e --source");
  const source = byOption ? optionValues(args, "-e --source").join("\n") : (args.operands[0] ?? "");
  const edits = optionValues(args, "-i --include").some((name) => name.startsWith("inplace"));
  const edited = edits ? args.operands.slice(byOption ? 0 : 1) : [];
  const awk: Awk = { commands: [], printed: [], written: [], appended: [], edited };

  const { code, textOf } = maskData(`${presets(args)}${source}`);
  for (const [, command = ""] of [...code.matchAll(SYSTEM), ...code.matchAll(GETLINE)]) {
    awk.commands.push(textOf(command));
  }
  for (const [, line = "", operator, target = ""] of code.matchAll(PRINT)) {
    if (!operator) awk.printed.push(textOf(line));
    else if (operator === "|") awk.commands.push(`${textOf(target)} <<'§'\n${textOf(line)}\n§`);
    else if (target.includes("§")) {
      awk[operator === ">" ? "written" : "appended"].push(textOf(target));
    }
  }
  return awk;
}

/** `-v name=value`, as the assignments that they are. */
function presets(args: Args): string {
  const pairs = optionValues(args, "-v --assign").map((pair) => pair.split(/=(.*)/s));
  return pairs.map(([name, value = ""]) => `${name} = ${JSON.stringify(value)};\n`).join("");
}

/** Replaces each string with `§n§`. `textOf` gives what an expression of the masked code holds. */
function maskData(source: string): { code: string; textOf: (expression: string) => string } {
  const strings: string[] = [];
  const code = source.replaceAll("§", "_").replace(DATA, (token) => {
    if (!token.startsWith('"')) return " ";
    const text = token.slice(1, -1).replace(/\\(.)/g, (_, char) => (char === "n" ? "\n" : char));
    return `§${strings.push(text.replace(/%[sd]/g, UNKNOWN)) - 1}§`;
  });
  const join = (expression: string): string => {
    const pieces = expression.replace(/\bsprintf\b/g, "").match(/§\d+§|[\w$]+|,/g) ?? [UNKNOWN];
    return pieces.map(pieceText).join("");
  };
  const pieceText = (piece: string): string => {
    if (piece === ",") return " ";
    return piece.startsWith("§") ? (strings[Number(piece.slice(1, -1))] ?? "") : UNKNOWN;
  };

  // `cmd = "rm " $1; system(cmd)`
  const assignments = code.matchAll(/\b(\w{1,40}) ?= ?((?:sprintf ?\()?§[^;{}\n]{1,400})/g);
  const assigned = new Map([...assignments].map(([, name, value]) => [name, value]));
  const textOf = (expression: string): string =>
    join(expression.replace(/\b[a-z_]\w*/gi, (name) => assigned.get(name) ?? name));
  return { code, textOf };
}
