import { isKnown, UNKNOWN } from "../../base/marks.ts";
import { singleQuoted } from "../../base/text.ts";
import { type Frame, unknownStream } from "../evaluation/frame.ts";
import type { State } from "../evaluation/state.ts";
import { has, optionValue, parseArgs } from "../syntax/args.ts";

// xargs and parallel: programs that run a command once for each item of their input.

export type Invoke = (argv: string[], state: State, frame: Frame) => unknown;

/**
 * Runs a command on stand-ins for its items. Only if that shows that the items matter
 * does it work out the real ones, which can mean a search of the disk.
 */
export function runForEach(
  standIns: string[],
  items: () => string[],
  run: (item: string) => void,
  { trace, source }: Frame,
): void {
  const [runs, changes] = [trace.runs.length, trace.changes.length];
  standIns.forEach(run);
  const itemIsProgram = trace.runs.slice(runs).some(({ name }) => !isKnown(name));
  if (trace.changes.length === changes && !itemIsProgram) return;
  for (const item of items()) {
    if (!trace.spend(item.length + source.length)) return;
    run(item);
  }
}

export function runXargs(
  words: readonly string[],
  state: State,
  frame: Frame,
  invoke: Invoke,
): void {
  const args = parseArgs(words, {
    valued:
      "-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -R -s -S --max-chars",
    joined: "-i -l -e",
    ordered: true,
  });
  const slot = optionValue(args, "-I -J -i --replace") ?? (has(args, "-i --replace") && "{}");
  const command = args.operands.length > 0 ? args.operands : ["echo"];
  const inner = { ...frame, stdin: unknownStream };
  const run = (line: string): void => {
    const argv = slot
      ? command.map((word) => word.replaceAll(slot, () => line))
      : [...command, ...(has(args, "-0 --null -d") ? [line] : line.split(/\s+/))];
    invoke(argv, state, inner);
  };
  runForEach([UNKNOWN], () => linesOf(frame.stdin()), run, frame);
}

export function runParallel(words: readonly string[], state: State, frame: Frame): void {
  const args = parseArgs(words, {
    valued: "-j --jobs -P -n -N -L -a --arg-file -I -d -C --colsep -S --joblog --halt --timeout",
    ordered: true,
  });
  if (has(args, "--dry-run --dryrun")) return;
  const split = args.operands.findIndex((word) => word.startsWith(":::"));
  const command = (split < 0 ? args.operands : args.operands.slice(0, split)).join(" ");
  const items = (): string[] =>
    split < 0 ? linesOf(frame.stdin()) : args.operands.slice(split).filter((w) => w !== ":::");
  const slot = optionValue(args, "-I") ?? "{}";
  // parallel gives each job to a shell. With no command, the item is the job.
  const template = command.replace(/\{(?:[./#%\d]{1,3})\}/g, UNKNOWN);
  const run = (item: string): void => {
    const quoted = singleQuoted(item);
    const job = template.includes(slot)
      ? template.replaceAll(slot, () => quoted)
      : `${template} ${template ? quoted : item}`;
    frame.trace.evaluate(job, state, { ...frame, stdin: unknownStream });
  };
  runForEach([UNKNOWN], items, run, frame);
}

function linesOf(text: string): string[] {
  return text
    .split(/[\n\0]/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && line !== UNKNOWN);
}
