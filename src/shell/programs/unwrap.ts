import { BELOW, UNKNOWN } from "../../base/marks.ts";
import { programName } from "../../base/paths.ts";
import { type Args, has, optionValue, parseArgs } from "../syntax/args.ts";
import { isAmong } from "../table.ts";
import { interpreted } from "./interpreters.ts";
import { WRAPPERS, type Wrapper } from "./wrappers.ts";

export interface Wrapped {
  argv: string[];
  /** Shell text, which is run instead of `argv`. */
  script: string | undefined;
  cwd: string | undefined;
  /** `NAME=value` words before the command. */
  assignments: string[];
  managed: boolean;
  transparent: boolean;
}

/** What a wrapper would run, or nothing if this is no wrapper or it runs nothing. */
export function unwrap(name: string, words: readonly string[]): Wrapped | undefined {
  // `git-clean` is the program behind `git clean`.
  if (/^git-[a-z]/.test(name)) return unwrap("env", ["git", name.slice(4), ...words]);
  const wrapper = WRAPPERS.get(name);
  if (!wrapper) return undefined;
  // `yarn workspace web …` and `yarn workspaces foreach …` go on as plain yarn does.
  const inWorkspace = words[0]?.startsWith("workspace") && isAmong(words[0], wrapper.spreads);
  const args = commandArgs(wrapper, inWorkspace ? words.slice(2) : words);
  if (!args || has(args, wrapper.inert) || runsAFileItself(name, words)) return undefined;

  const operands = args.operands.slice(args.operands[0] === "-" ? 1 : 0);
  // In `env $(cat .env) npm start`, the unknown word stands for assignments.
  const isSetting = (word: string, at: number): boolean =>
    /^\w+=/.test(word) || (name === "env" && word === UNKNOWN && at < operands.length - 1);
  const count = operands.findIndex((word, at) => !isSetting(word, at));
  const argv = count < 0 ? [] : operands.slice(count);
  const renamed = wrapper.renames?.get(argv[0] ?? "");
  const spreads = has(args, wrapper.spreads) || isAmong(words[0], wrapper.spreads);
  return {
    argv: renamed ? [renamed, ...argv.slice(1)] : argv,
    script: scriptOf(wrapper, args, argv),
    cwd: spreads ? BELOW : optionValue(args, wrapper.chdir),
    assignments: operands.slice(0, Math.max(count, 0)),
    managed: wrapper.managed ?? false,
    transparent: wrapper.transparent ?? false,
  };
}

/** `bun run hook.ts` reads the file, where `bun run lint` starts a command. */
function runsAFileItself(name: string, words: readonly string[]): boolean {
  return /\.[cm]?[jt]sx?$/.test(interpreted(name, words)?.file ?? "");
}

function scriptOf(wrapper: Wrapper, args: Args, argv: string[]): string | undefined {
  const script = optionValue(args, wrapper.script);
  if (script) return [script, ...argv].join(" ");
  if (wrapper.viaShell) return argv.join(wrapper.viaShell);
  // No program that a manager finds has a space in its name: `rtk test "npm test"`.
  const [only = "", ...rest] = argv;
  return wrapper.managed && rest.length === 0 && /^[\w-]+ /.test(only) ? only : undefined;
}

/** Reads past the verb and the leading operands, on both sides of which options may stand. */
function commandArgs(wrapper: Wrapper, words: readonly string[]): Args | undefined {
  if (wrapper.afterOption) {
    const start = words.findIndex((word) => isAmong(word, wrapper.afterOption));
    return start < 0 ? undefined : { options: [], operands: words.slice(start + 1) };
  }

  const syntax = { ...wrapper, ordered: true };
  const first = parseArgs(words, syntax);
  const [head = ""] = first.operands;
  if (wrapper.verbs && !isAmong(head, wrapper.verbs)) {
    return wrapper.direct === "*" || isAmong(programName(head), wrapper.direct) ? first : undefined;
  }

  if (wrapper.afterDashes || wrapper.onlyScript) {
    const { options } = parseArgs(words, wrapper);
    const dashes = words.indexOf("--");
    if (dashes >= 0) return { options, operands: words.slice(dashes + 1) };
    if (has({ options, operands: [] }, wrapper.script)) return { options, operands: [] };
    if (wrapper.onlyScript) return undefined;
  }

  // `su - name` has one more operand.
  const skipped = wrapper.skip ? wrapper.skip + Number(head === "-") : 0;
  let args = first;
  for (let left = skipped + (wrapper.verbs ? 1 : 0); left > 0; left -= 1) {
    const next = parseArgs(args.operands.slice(1), syntax);
    args = { options: [...args.options, ...next.options], operands: next.operands };
  }
  return args;
}
