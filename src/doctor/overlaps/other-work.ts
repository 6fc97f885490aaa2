import { baseName, programName } from "../../base/paths.ts";
import { type Code, unwrapped } from "../code/code.ts";
import type { Hook } from "../hook.ts";
import type { Job } from "./jobs.ts";

// Whether a hook does more than the jobs that it was recognised for. In doubt it does, since it
// would then lose something by being replaced.

const MAX_LINES = 60;

const PLUMBING =
  ": [ [[ awk basename bash break cat cd command continue cut date declare dirname echo egrep " +
  "exit export false grep head jq local mkdir node printf pwd python python3 read readonly " +
  "return sed set sh shift tail test tr true type wc which xargs";
/** What a guard quotes in order to read its input and give its answer. */
const PROTOCOL =
  "__main__ allow bash block blocked cat command data decision denied deny echo edit empty end " +
  "eq file_path fs hookeventname hookspecificoutput input jq multiedit node notebook_path path " +
  "permissiondecision permissiondecisionreason pretooluse read reason strict tool_input " +
  "tool_name use utf utf8 write";

const NETWORK = /\bhttps?:\/\/|\b(?:fetch|urlopen|requests\.\w+)\(/;
/** A quoted text, a regular expression of bash or JavaScript, or a glob. */
const LITERAL = /"[^"\n]*"|'[^'\n]*'|=~.*\]\]|(?<=[(=,[] ?)\/[^/\n]+\/|\*[^\s"')]+|\b[\w./-]+\*/g;
const MESSAGE = /^["'](?:.*\b(?:[A-Z][a-z]+|BLOCKED)\b.* |(?:[^ |]+ ){4})/;
/** Variables, and the classes and escapes of a regular expression. */
const NOT_WORDS = /\$\{?\w+|\[:\w+:\]|\[[^[\]]*\]|\\[a-z]/gi;

export function codeOf({ scripts }: Hook): Code[] {
  return scripts.flatMap(({ parts }) => parts.map(({ code }) => code));
}

/** The words of each shell command in this code. */
export function commandsIn(codes: Code[]): string[][] {
  return codes.flatMap(({ outline }) =>
    outline.steps.flatMap((step) =>
      step.kind === "call" && step.command ? [step.command.words] : [],
    ),
  );
}

export function doesOtherWork(hook: Hook, text: string, jobs: Job[]): boolean {
  const hasUnreadCode =
    hook.files.some(({ script, path }) => !script && !path.includes("node_modules")) ||
    hook.scripts.some(({ isWhole }) => !isWhole);
  if (hasUnreadCode || text.split(/\n\s*/).length > MAX_LINES || NETWORK.test(text)) return true;
  return (
    jobs.some(({ beyond }) => beyond?.test(text)) ||
    runsOtherPrograms(hook, jobs) ||
    hasOtherPatterns(text, jobs)
  );
}

function runsOtherPrograms(hook: Hook, jobs: Job[]): boolean {
  const codes = codeOf(hook);
  const expected = new Set([
    ...[PLUMBING, ...jobs.map(({ programs = "" }) => programs)].join(" ").split(" "),
    ...codes.flatMap(({ outline }) => outline.functions.map(({ name }) => name)),
    ...hook.files.map(({ path }) => baseName(path).toLowerCase()),
  ]);
  return commandsIn(codes).some((words) => {
    const [program = "", ...rest] = unwrapped(words);
    // What xargs runs comes after its own flags.
    const inner = program === "xargs" ? rest.findIndex((word) => /^\w/.test(word)) : -1;
    const [name = program] = inner < 0 ? [] : unwrapped(rest.slice(inner));
    return name !== "" && !expected.has(programName(name));
  });
}

function hasOtherPatterns(text: string, jobs: Job[]): boolean {
  const patterns = jobs.flatMap((job) => job.patterns ?? []);
  if (patterns.length === 0) return false;
  const expected = new Set([PROTOCOL, ...patterns].join(" ").split(" "));
  return (text.match(LITERAL) ?? [])
    .filter((literal) => !MESSAGE.test(literal) && !literal.includes("/hooks/"))
    .flatMap((literal) => literal.replace(NOT_WORDS, " ").match(/[a-z_]\w+/gi) ?? [])
    .some((word) => !expected.has(word.toLowerCase()));
}
