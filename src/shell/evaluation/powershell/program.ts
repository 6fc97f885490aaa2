import { UNKNOWN } from "../../../base/marks.ts";
import { programName } from "../../../base/paths.ts";
import { POWERSHELL_ALIASES, WINDOWS_PROGRAMS } from "../../programs/windows.ts";
import { itemsOf } from "../../syntax/cmdlet-args.ts";
import type { Word } from "../../syntax/powershell.ts";
import { isAmong } from "../../table.ts";
import type { Capture } from "../../types.ts";
import { invoke } from "../call.ts";
import type { Frame } from "../frame.ts";
import {
  call,
  isOperator,
  type PowerShellSession,
  type Values,
  wordValues,
} from "./expressions.ts";
import { givenBy, madeFrom, matching, setVariable } from "./values.ts";

const TAKES_PIPED_PATHS =
  "remove-item copy-item move-item rename-item clear-content get-content gc get-item gi get-childitem gci select-string sls";

/** Follows a cmdlet or a program, and gives what it puts on the pipeline. */
export function runProgram(
  words: Word[],
  piped: Values | undefined,
  session: PowerShellSession,
  frame: Frame,
): Values {
  if (piped) session.state = setVariable(session.state, "_", piped);
  const capture: Capture = { to: "capture", readers: [] };
  const [[program = ""] = [], ...lists] = argumentLists(words, capture, session, frame);
  const name = nameOf(program, lists.flat());

  // A cmdlet takes a list as one argument, and a program takes its items one by one.
  const asOne = (list: string[]): string =>
    list.flatMap((item) => matching(item, session.state, frame)).join(",");
  const isCmdlet =
    WINDOWS_PROGRAMS.has(name) || isAmong(name, "start-process get-content gc cat type");
  const args = isCmdlet ? lists.map(asOne) : lists.flat();
  if (piped && isAmong(name, TAKES_PIPED_PATHS)) args.push("-Path", piped.join(","));
  if (name === "new-object") construct(args, session, frame);
  // `% Delete $true` calls a method of each item.
  if (piped && isAmong(name, "% foreach foreach-object") && /^\w+$/.test(args[0] ?? "")) {
    call(args[0] ?? "", [piped, ...lists.slice(1)], session, frame);
  }

  const { runs } = frame.trace;
  const nth = runs.length;
  const argv = [name === programName(program) ? program : name, ...args];
  session.state = invoke(argv, session.state, frame).ok[0] ?? session.state;
  capture.readers.push(...runs.slice(nth, nth + 1));
  return givenBy(name, args, session.state, frame) ?? madeFrom(piped ?? []);
}

/** `New-Object Type a, b` is `[Type]::new(a, b)`. */
function construct(args: string[], session: PowerShellSession, frame: Frame): void {
  const [type, ...values] = args.filter((word) => !word.startsWith("-")).flatMap(itemsOf);
  const each = values.map((value) => [value]);
  call(`[${type}]::new`, each, session, frame);
}

/** The values of each argument. What a block prints is the command's output, not an argument. */
function argumentLists(
  words: Word[],
  capture: Capture,
  session: PowerShellSession,
  frame: Frame,
): string[][] {
  const lists: string[][] = [];
  words.forEach((word, at) => {
    if (isOperator(word, ",")) return;
    const splatted = /^@(\w+)$/.exec(word[0]?.type === "bare" ? word[0].text : "")?.[1];
    if (splatted) {
      const parameters = wordValues([{ type: "variable", text: splatted }], session, frame);
      for (const parameter of parameters) lists.push([parameter]);
      return;
    }
    const isBlock = word.some(({ type }) => type === "block");
    const values = wordValues(word, session, isBlock ? frame : { ...frame, output: capture });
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
