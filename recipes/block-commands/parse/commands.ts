import { append, singleQuoted } from "../../../src/base/index.ts";
import { byName, interpreted, type Run } from "../../../src/shell/index.ts";
import { flagValues, hasFlag, operandsOf, readWords, type Words } from "./words.ts";

/** A run, or the script that it starts. */
export interface Command extends Words {
  run: Run;
  variables: Record<string, string>;
  /** The wrapper, interpreter or `ssh` that started it. */
  outer: Command | undefined;
  /** The commands whose output it gets, through a pipe or a substitution. */
  fedBy: Command[];
  /** The command runs in a container or on another machine. */
  isRemote: boolean;
}

/** Programs that run a command elsewhere, with the subcommands that come before the place's name. */
const REMOTES = byName([
  ["docker podman", /^(?:exec|compose (?:exec|run)) /],
  ["kubectl", /^exec /],
  ["ssh", /^/],
]);

const MAX_HOPS = 4;
const MAX_FEEDERS = 64;

/** Every command of a line, with those that scripts are and those that run elsewhere. */
export function commandsOf(
  runs: Run[],
  runsOf: (line: string) => Run[],
  via: Command[] = [],
): Command[] {
  const byRun = new Map<Run | undefined, Command>();
  const writers = new Map<unknown, Command[]>();
  return runs.flatMap((run) => {
    const outer = byRun.get(run.parent) ?? via.at(-1);
    const fedBy = [...(writers.get(run) ?? []), ...(writers.get(run.input.pipe) ?? [])];
    const about = { run, fedBy, variables: run.variables, isRemote: via.length > 0 };
    const command: Command = { ...readWords(run.argv), ...about, outer };
    byRun.set(run, command);
    for (const place of run.output.to === "capture" ? run.output.readers : [run.output]) {
      append(writers, place, command);
    }

    const script = scriptOf(command);
    if (script) return [command, { ...readWords(script), ...about, outer: command }];
    const line = remoteLine(command);
    if (line === undefined) return [command];
    if (via.length >= MAX_HOPS) throw new Error(`it passes through over ${MAX_HOPS} machines`);
    return [command, ...commandsOf(runsOf(line), runsOf, [...via, command])];
  });
}

/** The commands whose output reaches this one or what started it, the nearest first. */
export function feedersOf(command: Command): Command[] {
  const found = new Set<Command>();
  for (let inner: Command | undefined = command; inner; inner = inner.outer) {
    for (const feeder of inner.fedBy) found.add(feeder);
  }
  for (const { fedBy } of found) {
    if (found.size < MAX_FEEDERS) for (const feeder of fedBy) found.add(feeder);
  }
  return [...found];
}

/** `python manage.py flush` runs manage.py, `python -m pip` pip, and Laravel's `sail artisan` artisan. */
function scriptOf({ program, argv, run }: Command): string[] | undefined {
  const module = program === "python" ? argv.slice(0, 3).indexOf("-m") : -1;
  if (module > 0 || program === "sail") return argv.slice(Math.max(module, 0) + 1);
  const { file = "-", positional } = interpreted(run.name, argv.slice(1)) ?? {};
  return file === "-" ? undefined : positional;
}

/** What a command runs elsewhere, as shell text with its variables and its input. */
function remoteLine(command: Command): string | undefined {
  const { program, argv, operands, flags, run } = command;
  const [verbs] = REMOTES.get(program)?.exec(operandsOf(command).join(" ")) ?? [];
  if (verbs === undefined) return undefined;
  const start = operands[verbs.split(" ").length]?.at ?? argv.length;
  const own = { ...command, flags: flags.filter(({ at }) => at < start) };
  const words = argv.slice(start);
  const settings = flagValues(own, "--env").flatMap((setting) => {
    const [, name, value = ""] = /^(\w+)=(.*)/s.exec(setting) ?? [];
    return name ? `${name}=${singleQuoted(value)}` : [];
  });
  // ssh hands its words to a shell, and with none it starts one.
  const inner =
    program === "ssh"
      ? words.join(" ") || "sh"
      : [...settings, ...words.map(singleQuoted)].join(" ");
  return `{ ${inner}\n} <<< ${singleQuoted(run.input.text())}`;
}

/** Whether a command only prints its help, or says what it would do. */
export function isHarmless(command: Command): boolean {
  const { program, argv, flat } = command;
  const dryRuns = flagValues(command, "--dry-run --dryrun --preview-only --pretend -WhatIf");
  // Before a word, or beside the operands of a plain program, -h is a host or "human-readable".
  const endsInH = argv.at(-1) === "-h" && (!flat || argv.length === 2);
  const isDryRun = dryRuns.some((value) => value !== "none" && value !== "false");
  // aws takes `help` as its last word, and other programs as their subcommand.
  const hasHelpWord = program === "aws" ? argv.at(-1) === "help" : !flat && argv[1] === "help";
  return isDryRun || hasFlag(command, "--help -help -?") || endsInH || hasHelpWord;
}
