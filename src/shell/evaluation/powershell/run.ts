import { UNKNOWN } from "../../../base/marks.ts";
import { locate } from "../../../base/paths.ts";
import { pathsOf, readParameters } from "../../syntax/cmdlet-args.ts";
import {
  type Command,
  type Pipeline,
  parsePowerShell,
  type Script,
  type Word,
} from "../../syntax/powershell.ts";
import { isAmong } from "../../table.ts";
import type { Output, Pipe } from "../../types.ts";
import { type Frame, perhaps } from "../frame.ts";
import { giveUp, recordChange, recordRun } from "../record.ts";
import type { State } from "../state.ts";
import {
  isOperator,
  listValues,
  type PowerShellSession,
  type Values,
  wordValues,
} from "./expressions.ts";
import { runProgram } from "./program.ts";
import { reportedName, setVariable, withHome } from "./values.ts";

const KEYWORDS =
  "if elseif else while until do for foreach switch try catch finally function param";
/** With one of these, an expression gives only true or false. */
const TEST = /^(?:-[ci]?(?:eq|ne|gt|ge|lt|le|(?:not)?(?:like|match|in|contains))|\[bool\])$/i;

const IS_ABSENT = /^(?:-not|!) ?\(Test-Path [^()]*\)$/i;

/** Follows PowerShell text, and gives the state that it leaves. Every block counts as run once. */
export function runPowerShell(text: string, state: State, frame: Frame): State {
  const { script, whole } = parsePowerShell(text);
  if (!whole) giveUp("syntax", text, frame.trace);
  const session: PowerShellSession = {
    state: withHome(state),
    run: (inner, within) => inner.flatMap((pipeline) => runPipeline(pipeline, session, within)),
  };
  session.run(script, perhaps(frame));
  return session.state;
}

function runPipeline(commands: Pipeline, session: PowerShellSession, outer: Frame): Values {
  const assigned = commands[0]?.assigns;
  const last: Output = assigned
    ? { to: "capture", variable: reportedName(assigned), readers: [] }
    : outer.output;
  let { input } = outer;
  let piped: Values | undefined;
  const origins: string[] = [];
  for (const command of commands) {
    const pipe: Pipe = { to: "pipe", writers: [], readers: [] };
    const output = command === commands.at(-1) ? last : pipe;
    const frame = { ...outer, input, output, expands: new Set<string>(), source: command.source };
    const values = runCommand(command, piped, session, frame);
    input = { text: () => `${values.join("\n")}\n`, pipe };
    piped = values;
    const isExpression = command.words[0]?.[0]?.type !== "bare";
    if (isExpression && output === last) origins.push(...frame.expands);
  }
  if (!assigned) return piped ?? [];
  session.state = setVariable(session.state, assigned, piped ?? [], origins);
  return [];
}

function runCommand(
  command: Command,
  piped: Values | undefined,
  session: PowerShellSession,
  outer: Frame,
): Values {
  const { words: all, frame } = redirect(command.words, session, outer);
  const words = isOperator(all[0], "return") ? all.slice(1) : all;
  const [head, ...rest] = words;
  const [part] = head ?? [];
  if (!part) return [];
  if (isOperator(head, "&") || isOperator(head, ".")) {
    return runProgram(rest, piped, session, frame);
  }
  if (part.type !== "bare" || part.text.startsWith("[")) {
    return runExpression(words, session, frame);
  }
  const isKeyword = !piped && isAmong(part.text.toLowerCase(), KEYWORDS);
  return isKeyword ? runKeyword(words, session, frame) : runProgram(words, piped, session, frame);
}

/** An expression prints its value, as Write-Output would. */
function runExpression(words: Word[], session: PowerShellSession, frame: Frame): Values {
  const values = listValues(words, session, frame).flat();
  const isTest = words.flat().some((part) => part.type === "bare" && TEST.test(part.text));
  if (frame.expands?.size && !isTest) recordRun(["write-output", ...values], session.state, frame);
  return values;
}

/** Follows the conditions and blocks of `if`, `foreach` and the like. */
function runKeyword(words: Word[], session: PowerShellSession, frame: Frame): Values {
  for (const part of words.flat()) {
    if (part.type === "group") runCondition(part.script, session, frame);
    if (part.type !== "block") continue;
    session.run(part.script, frame);
    session.state = { ...session.state, absent: undefined };
  }
  return [UNKNOWN];
}

function runCondition(script: Script, session: PowerShellSession, frame: Frame): void {
  session.run(asAssignment(script) ?? script, { ...frame, output: { to: "nowhere" } });
  if (!IS_ABSENT.test(script[0]?.[0]?.source ?? "")) return;
  const test = frame.trace.runs.slice(-2).find(({ name }) => name === "test-path");
  const [path] = pathsOf(readParameters(test?.argv.slice(1) ?? [])).paths;
  const { state } = session;
  // As with `[ -f … ]`, this matters only where the file is there now.
  const located = locate(state.cwd, path ?? UNKNOWN);
  if (frame.trace.disk.kind(located)) session.state = { ...state, absent: located };
}

/** Reads `$item in list` as `$item = list`, since a variable stands for all its values at once. */
function asAssignment([pipeline = []]: Script): Script | undefined {
  const [first, ...others] = pipeline;
  const [[variable] = [], keyword, ...list] = first?.words ?? [];
  if (!first || variable?.type !== "variable" || !isOperator(keyword, "in")) return undefined;
  return [[{ ...first, assigns: variable.text, words: list }, ...others]];
}

/** Records what `> file` writes, and gives the other words. */
function redirect(
  all: Word[],
  session: PowerShellSession,
  frame: Frame,
): { words: Word[]; frame: Frame } {
  const words: Word[] = [];
  let { output } = frame;
  for (let at = 0; at < all.length; at += 1) {
    const word = all[at] ?? [];
    const operator = word[0]?.type === "operator" ? word[0].text : "";
    if (!operator.includes(">")) words.push(word);
    if (!operator.endsWith(">")) continue;
    const [path = "$null"] = wordValues(all[++at] ?? [], session, { ...frame, expands: undefined });
    const target = outputAt(path, session.state);
    const append = operator.endsWith(">>");
    if (target.to === "file") recordChange({ action: "write", path, append }, session.state, frame);
    if (/^[1*]?>/.test(operator)) output = target;
  }
  return { words, frame: { ...frame, output } };
}

function outputAt(path: string, { cwd }: State): Output {
  const isNull = path === "$null" || path === "/dev/null";
  return isNull ? { to: "nowhere" } : { to: "file", path: locate(cwd, path) };
}
