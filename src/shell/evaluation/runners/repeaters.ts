import { isKnown, SUPERSEDED, UNKNOWN } from "../../../base/marks.ts";
import { singleQuoted } from "../../../base/text.ts";
import { type Args, has, optionValue, parseArgs } from "../../syntax/args.ts";
import { type Frame, perhaps, unknownInput } from "../frame.ts";
import type { State } from "../state.ts";
import type { Invoke } from "./runner.ts";

// xargs and parallel: programs that run a command once for each item of their input.

/** Following a command of this length costs about as much as looking at one file. */
const CHARACTERS_PER_FILE = 10;

export interface Items {
  items: string[];
  /** There are no others. */
  complete: boolean;
}

/**
 * Runs a command on stand-ins for its items. Only if that shows that the items matter
 * does it work out the real ones, which can mean a search of the disk. `length` is the command's.
 */
export function runForEach(
  standIns: string[],
  realItems: () => Items,
  run: (item: string, frame: Frame) => void,
  outer: Frame,
  length = outer.source.length,
): void {
  const { trace } = outer;
  const frame = { ...perhaps(outer), input: unknownInput };
  const [runCount, changeCount] = [trace.runs.length, trace.changes.length];
  const listed = (): string[] => realItems().items.filter((item) => !item.includes(SUPERSEDED));
  for (const item of standIns) run(item, { ...frame, items: listed });
  const itemIsProgram = trace.runs.slice(runCount).some(({ name }) => !isKnown(name));
  const ofStandIns = trace.changes.slice(changeCount);
  if (ofStandIns.length === 0 && !itemIsProgram) return;

  const { items, complete } = realItems();
  for (const item of items) {
    trace.filesLeft -= 1 + length / CHARACTERS_PER_FILE;
    if (trace.filesLeft < 0) return;
    run(item, frame);
  }
  if (complete) for (const change of ofStandIns) change.superseded = true;
}

export function runXargs(
  words: readonly string[],
  state: State,
  frame: Frame,
  invoke: Invoke,
): void {
  const args = parseArgs(words, {
    valued:
      "-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -R -s -S --max-chars --process-slot-var",
    abbreviated: true,
    joined: "-i -l -e",
    ordered: true,
  });
  const slot = optionValue(args, "-I -J -i --replace") ?? (has(args, "-i --replace") && "{}");
  const command = args.operands.length > 0 ? args.operands : ["echo"];
  const isLiteral = has(args, "-0 --null -d --delimiter");
  const run = (line: string, inner: Frame): void => {
    const argv = slot
      ? command.map((word) => word.replaceAll(slot, () => line))
      : [...command, ...(isLiteral ? [line] : line.split(/\s+/))];
    invoke(argv, state, inner);
  };
  const text = has(args, "-a --arg-file") ? unknownInput.text : frame.input.text;
  const realItems = (): Items => {
    const { items, complete } = linesOf(text());
    // xargs reads quotes in its input, and GNU's runs the command even when there is no input.
    const isPlain = items.length > 0 && (isLiteral || !items.some((item) => /["'\\]/.test(item)));
    return { items, complete: complete && isPlain && splitsAtLines(args) };
  };
  runForEach([UNKNOWN], realItems, run, frame);
}

export function runParallel(words: readonly string[], state: State, frame: Frame): void {
  const args = parseArgs(words, {
    valued:
      "-j --jobs -P -n -N -L -a --arg-file -I -d -C --colsep -S --joblog --halt --timeout " +
      "--max-args --max-procs --delimiter --delay --retries --results --tmpdir --workdir --wd --env --load --memfree --nice --tagstring",
    ordered: true,
  });
  if (has(args, "--dry-run --dryrun")) return;
  const split = args.operands.findIndex((word) => word.startsWith(":::"));
  const command = (split < 0 ? args.operands : args.operands.slice(0, split)).join(" ");
  const items = (): Items =>
    split < 0
      ? linesOf(frame.input.text())
      : { items: args.operands.slice(split).filter((w) => w !== ":::"), complete: false };
  const slot = optionValue(args, "-I") ?? "{}";
  // parallel gives each job to a shell. With no command, the item is the job.
  const template = command.replace(/\{(?:[./#%\d]{1,3})\}/g, UNKNOWN);
  const run = (item: string, inner: Frame): void => {
    const quoted = singleQuoted(item);
    const job = template.includes(slot)
      ? template.replaceAll(slot, () => quoted)
      : `${template} ${template ? quoted : item}`;
    frame.trace.evaluate(job, state, inner);
  };
  runForEach([UNKNOWN], items, run, frame);
}

/** Whether the `-d` of xargs or `read`, if it is there, names the end of a line or a NUL. */
export function splitsAtLines(args: Args): boolean {
  return /^(?:\\[n0]|[\n\0])?$/.test(optionValue(args, "-d --delimiter") ?? "");
}

export function linesOf(text: string): Items {
  const lines = text.split(/[\n\0]/).map((line) => line.trim());
  return {
    items: lines.filter((line) => line !== "" && line !== UNKNOWN),
    complete: isKnown(text),
  };
}
