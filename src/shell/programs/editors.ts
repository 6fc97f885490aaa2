import { has, optionValues, parseArgs, type Syntax } from "../syntax/args.ts";
import { byName } from "../table.ts";
import { readAwk } from "./awk.ts";
import { type Program, under, writes } from "./program.ts";

// Programs that change a file where it lies.

const IN_PLACE = { inPlace: true };

/** An editor whose first operand is its script, unless an option gave that. */
function inPlace(flag: string, script: string, { valued = "", joined = "" }: Syntax): Program {
  return (words) => {
    const args = parseArgs(words, { valued: `${script} ${valued}`, joined });
    return has(args, flag) ? writes(args.operands.slice(has(args, script) ? 0 : 1), IN_PLACE) : [];
  };
}

function editsOperands(flag?: string, valued = ""): Program {
  return (words) => {
    const args = parseArgs(words, { valued });
    return !flag || has(args, flag) ? writes(args.operands, IN_PLACE) : [];
  };
}

/** BSD's sed takes its backup suffix as a word of its own, which no sed could run as a script. */
function isBackupSuffix([first = "", second = ""]: string[]): boolean {
  const substitutionFollows =
    /^s([/|#,:@])/.test(second) && second.split(second.charAt(1)).length > 3;
  return (
    /^(?:[.~_]|$)/.test(first) ||
    /^(?:bak|backup|orig)$/.test(first) ||
    (/^\w+$/.test(first) && substitutionFollows)
  );
}

export function readSed(words: readonly string[]): { scripts: string[]; edited: string[] } {
  // GNU's -l takes a number, and BSD's takes nothing.
  const lineLength = words.some((word, at) => word === "-l" && /^\d+$/.test(words[at + 1] ?? ""));
  const valued = `-e --expression -f --file ${lineLength ? "-l" : ""}`;
  const args = parseArgs(words, { valued, joined: "-i -I" });
  const edits = has(args, "-i -I --in-place");
  if (has(args, "-e --expression -f --file")) {
    return { scripts: optionValues(args, "-e --expression"), edited: edits ? args.operands : [] };
  }
  const hasSuffix = edits && isBackupSuffix(args.operands);
  const [script = "", ...files] = args.operands.slice(hasSuffix ? 1 : 0);
  return { scripts: [script], edited: edits ? files : [] };
}

/** sed's `w file`, as a command or as a flag of `s`. */
const SED_WRITE = /(?:^|[;{/$\d])[gp]{0,2}w +([^\s;{}/][^\s;{}]*)$/;

const sed: Program = (words) => {
  const { scripts, edited } = readSed(words);
  const written = scripts.flatMap((script) => SED_WRITE.exec(script.slice(-200))?.[1] ?? []);
  return [...writes(edited, IN_PLACE), ...writes(written.filter((path) => !path.endsWith("/")))];
};

const awk: Program = (words) => {
  const { edited, written, appended } = readAwk(words);
  return [...writes(edited, IN_PLACE), ...writes(written), ...writes(appended, { append: true })];
};

const patch: Program = (words) =>
  writes(parseArgs(words, { valued: "-p -i -d" }).operands.slice(0, 1), IN_PLACE);

/** A program that sets a key in the env files that an option names, or else in .env. */
const setsKey: Program = (words) => {
  const option = "-f --file --env-file";
  const files = optionValues(parseArgs(words, { valued: option }), option);
  return writes(files.length > 0 ? files : [".env"], IN_PLACE);
};

export const EDITORS = byName<Program>([
  ["sed gsed", sed],
  ["awk gawk mawk nawk", awk],
  ["perl", inPlace("-i", "-e -E", { valued: "-I", joined: "-i -M -m -F -C -x" })],
  ["ruby", inPlace("-i", "-e", { valued: "-I -r", joined: "-i -F" })],
  ["yq", inPlace("-i --inplace", "--expression", { valued: "-o -p" })],
  ["dos2unix unix2dos ed", editsOperands()],
  ["ex vi vim nvim", editsOperands("-c -s -e", "-c --cmd -u -S")],
  ["prettier", editsOperands("-w --write", "--ignore-path --config")],
  ["patch gpatch", patch],
  ["sd", (words) => writes(parseArgs(words).operands.slice(2), IN_PLACE)],
  ["dotenvx", under("set", setsKey)],
]);
