import { UNKNOWN } from "../../../base/marks.ts";
import { locate, programName } from "../../../base/paths.ts";
import { POWERSHELL_ALIASES, WINDOWS_PROGRAMS } from "../../programs/windows.ts";
import { itemsOf } from "../../syntax/cmdlet-args.ts";
import {
  type Command,
  type Pipeline,
  parsePowerShell,
  type Script,
  type Word,
} from "../../syntax/powershell.ts";
import { isAmong } from "../../table.ts";
import type { Capture, Output, Pipe } from "../../types.ts";
import { invoke } from "../call.ts";
import { type Frame, perhaps } from "../frame.ts";
import { giveUp, recordChange } from "../record.ts";
import type { State } from "../state.ts";
import {
  call,
  isOperator,
  listValues,
  type Session,
  type Values,
  wordValues,
} from "./expressions.ts";
import { givenBy, madeFrom, matching, setVariable } from "./values.ts";

const KEYWORDS =
  "if elseif else while until do for foreach switch try catch finally function param return";
const TAKES_PIPED_PATHS =
  "remove-item copy-item move-item rename-item clear-content get-content gc get-item gi get-childitem gci";

/** Follows PowerShell text, and gives the state that it leaves. Every block counts as run once. */
export function runPowerShell(text: string, state: State, frame: Frame): State {
  const { script, whole } = parsePowerShell(text);
  if (!whole) giveUp("syntax", text, frame.trace);
  const session: Session = {
    state,
    run: (inner, within) => inner.flatMap((pipeline) => runPipeline(pipeline, session, within)),
  };
  session.run(script, perhaps(frame));
  return session.state;
}

function runPipeline(commands: Pipeline, session: Session, outer: Frame): Values {
  const variable = commands[0]?.assigns;
  const last: Output = variable ? { to: "capture", variable, readers: [] } : outer.output;
  let { input } = outer;
  let piped: Values | undefined;
  for (const command of commands) {
    const pipe: Pipe = { to: "pipe", writers: [], readers: [] };
    const output = command === commands.at(-1) ? last : pipe;
    const frame = { ...outer, input, output, source: command.source };
    const values = runCommand(command, piped, session, frame);
    input = { text: () => `${values.join("\n")}\n`, pipe };
    piped = values;
  }
  if (!variable) return piped ?? [];
  session.state = setVariable(session.state, variable, piped ?? []);
  return [];
}

function runCommand(
  command: Command,
  piped: Values | undefined,
  session: Session,
  outer: Frame,
): Values {
  const { words, frame } = redirect(command.words, session, outer);
  const [head, ...rest] = words;
  const [part] = head ?? [];
  if (!part) return [];
  if (isOperator(head, "&") || isOperator(head, "."))
    return runProgram(rest, piped, session, frame);
  if (part.type !== "bare" || part.text.startsWith("["))
    return listValues(words, session, frame).flat();
  if (piped || !isAmong(part.text.toLowerCase(), KEYWORDS))
    return runProgram(words, piped, session, frame);

  for (const inner of words.flat()) {
    if ("script" in inner && !bindsLoopVariable(inner.script, session, frame))
      session.run(inner.script, frame);
  }
  return [UNKNOWN];
}

/** `foreach ($item in list)` */
function bindsLoopVariable([pipeline = []]: Script, session: Session, frame: Frame): boolean {
  const [first, ...others] = pipeline;
  const [[variable] = [], keyword, ...list] = first?.words ?? [];
  if (!first || variable?.type !== "variable" || !isOperator(keyword, "in")) return false;
  runPipeline([{ ...first, assigns: variable.text, words: list }, ...others], session, frame);
  return true;
}

/** Records what `> file` writes, and gives the other words. */
function redirect(all: Word[], session: Session, frame: Frame): { words: Word[]; frame: Frame } {
  const words: Word[] = [];
  let { output } = frame;
  for (let at = 0; at < all.length; at += 1) {
    const word = all[at] ?? [];
    const operator = word[0]?.type === "operator" ? word[0].text : "";
    if (!operator.includes(">")) words.push(word);
    if (!operator.endsWith(">")) continue;
    const [path = "$null"] = wordValues(all[++at] ?? [], session, frame);
    const isFile = path !== "$null" && path !== "/dev/null";
    if (isFile)
      recordChange(
        { action: "write", path, append: operator.endsWith(">>") },
        session.state,
        frame,
      );
    if (/^[1*]?>/.test(operator))
      output = isFile ? { to: "file", path: locate(session.state.cwd, path) } : { to: "nowhere" };
  }
  return { words, frame: { ...frame, output } };
}

function runProgram(
  words: Word[],
  piped: Values | undefined,
  session: Session,
  frame: Frame,
): Values {
  if (piped) session.state = setVariable(session.state, "_", piped);
  const capture: Capture = { to: "capture", readers: [] };
  const [[program = ""] = [], ...lists] = argumentLists(
    words,
    session,
    { ...frame, output: capture },
    frame,
  );
  const name = nameOf(program, lists.flat());

  // A cmdlet takes a list as one argument, and a program takes its items one by one.
  const args =
    WINDOWS_PROGRAMS.has(name) || name === "start-process"
      ? lists.map((list) => list.flatMap((item) => matching(item, session.state, frame)).join(","))
      : lists.flat();
  if (piped && isAmong(name, TAKES_PIPED_PATHS)) args.push("-Path", piped.join(","));
  if (name === "new-object") {
    const [type, ...values] = args.filter((word) => !word.startsWith("-")).flatMap(itemsOf);
    call(
      `[${type}]::new`,
      values.map((value) => [value]),
      session,
      frame,
    );
  }

  const { runs } = frame.trace;
  const nth = runs.length;
  const argv = [name === programName(program) ? program : name, ...args];
  session.state = invoke(argv, session.state, frame).ok[0] ?? session.state;
  capture.readers.push(...runs.slice(nth, nth + 1));
  return givenBy(name, args, session.state, frame) ?? madeFrom(piped ?? []);
}

/** The values of each argument. What a block prints is the command's output, not an argument. */
function argumentLists(words: Word[], session: Session, captured: Frame, frame: Frame): string[][] {
  const lists: string[][] = [];
  words.forEach((word, at) => {
    if (isOperator(word, ",")) return;
    const isBlock = word.some(({ type }) => type === "block");
    const values = wordValues(word, session, isBlock ? frame : captured);
    const list = (isOperator(words[at - 1], ",") && lists.pop()) || [];
    for (const value of isBlock || values.length === 0 ? [UNKNOWN] : values) list.push(value);
    lists.push(list);
  });
  return lists;
}

function nameOf(program: string, args: string[]): string {
  // In Windows PowerShell, curl and wget are Invoke-WebRequest.
  const downloads = /^(?:curl|wget)$/i.test(program) && args.some((word) => /^-outf/i.test(word));
  return POWERSHELL_ALIASES.get(downloads ? "iwr" : program.toLowerCase()) ?? programName(program);
}
