import { append, type Environment, isKnown, locate } from "../../src/base/index.ts";
import type { Analysis, Change, Output, Read, Run } from "../../src/shell/index.ts";
import { copied, WRITERS } from "./copiers.ts";
import { BY_NAME } from "./elsewhere.ts";
import { outputOf } from "./filters/index.ts";
import { loadVariables } from "./loaders.ts";
import { outputsOfCode } from "./one-liners.ts";
import { printedBy } from "./printers.ts";
import type { Secret, Secrets } from "./secrets.ts";
import { SENDERS } from "./senders.ts";
import { published, served } from "./sharers.ts";
import { staged } from "./staging.ts";
import type { FlowStep, Leak } from "./step.ts";
import { variablesIn } from "./variables.ts";

/** The secrets that have reached each pipe, and the words of each run. */
type Reached = Map<Output | Run | undefined, Secret[]>;
type Leaks = [how: Leak["how"], secrets: Secret[]][];
interface Line extends Pick<FlowStep, "analysis" | "secrets" | "variables" | "printedElsewhere"> {
  reads: Map<Run | undefined, Read[]>;
  changes: Map<Run | undefined, Change[]>;
}

function byRun<Each extends Read | Change>(all: Each[]): Map<Run | undefined, Each[]> {
  const groups = new Map<Run | undefined, Each[]>();
  for (const each of all) append(groups, each.run, each);
  return groups;
}

/** Follows secrets through a line's pipes, substitutions, variables and files, run by run. */
export function leakIn(
  analysis: Analysis,
  secrets: Secrets,
  env: Environment,
  analyseElsewhere?: (line: string) => Analysis,
): Leak | undefined {
  const printedElsewhere = (text: string): Secret[] => {
    const leak = analyseElsewhere && leakIn(analyseElsewhere(text), BY_NAME, {});
    return leak?.how === "print" && leak.secret.path ? [leak.secret] : [];
  };
  const [reads, changes] = [byRun(analysis.reads), byRun(analysis.changes)];
  const line = { analysis, secrets, variables: variablesIn(env), reads, changes, printedElsewhere };
  const reached: Reached = new Map();
  let isTraced = false;
  for (const run of analysis.runs) {
    const step = stepOf(run, reached, line);
    const loaded = loadVariables(step);
    // Under `set -x` the shell prints each assignment.
    const [, sign] = /^(?:set|\w*sh) ([-+])\w*x/.exec(run.source) ?? [];
    if (sign) isTraced = sign === "-";
    const leaks: Leaks = [["print", isTraced ? loaded : []], ...leaksOf(step, reached)];
    for (const [how, [secret]] of leaks) {
      if (secret) return { source: sourceOf(step, secret), secret, how };
    }
  }
  return undefined;
}

/** In `cat .env | head`, `head` alone explains nothing. */
function sourceOf({ run, input }: FlowStep, secret: Secret): string {
  const [writer] = run.input.pipe?.writers ?? [];
  return writer && input.some(({ name }) => name === secret.name)
    ? `${writer.source} | ${run.source}`
    : run.source;
}

function leaksOf(step: FlowStep, reached: Reached): Leaks {
  const { name, cwd } = step.run;
  const output = outputOf(step.run);
  const code = outputsOfCode(step);
  const byCode = step.changes.map(({ path }) => path);
  const [written, files] = WRITERS.get(name)?.(step) ?? [code.written, byCode];
  const printed = [...printedBy(step), ...code.printed, ...(files.length === 0 ? written : [])];
  if (printed.length > 0) passOn(printed, output, reached, step);
  const exposed = (path: string, all: Secret[]): Secret[] =>
    all.filter((secret) => !step.secrets.put(locate(cwd, path), secret));
  return [
    ["print", output.to === "conversation" ? printed : []],
    ["copy", output.to === "file" ? exposed(output.path, printed) : []],
    ["copy", [...files.flatMap((file) => exposed(file, written)), ...copied(step)]],
    ["send", SENDERS.get(name)?.(step) ?? []],
    ["stage", staged(step)],
    ["serve", served(step)],
    ["publish", published(step)],
  ];
}

function passOn(
  printed: Secret[],
  output: Output,
  reached: Reached,
  { variables }: FlowStep,
): void {
  if (output.to === "capture" && output.variable) variables.assign(output.variable, printed);
  for (const place of output.to === "capture" ? output.readers : [output]) {
    reached.set(place, [...new Set([...(reached.get(place) ?? []), ...printed])]);
  }
}

function stepOf(run: Run, reached: Reached, line: Line): FlowStep {
  const { argv, input, parent } = run;
  const at = (place: Output | Run | undefined): Secret[] => reached.get(place) ?? [];
  // What a wrapper was given goes on to the command that it runs.
  if (parent && argv.some((word) => !isKnown(word) || word.startsWith("/dev/fd/"))) {
    reached.set(run, [...at(run), ...at(parent)]);
  }
  const inWords = [...at(run), ...run.expands.flatMap(line.variables.named)];
  const file = (word: string): Secret[] => {
    if (/^(?:-|\d*$)/.test(word)) return [];
    if (/^\/proc\/.*\/environ$/.test(word)) return line.variables.all();
    return word.startsWith("/dev/fd/") ? at(run) : line.secrets.at(locate(run.cwd, word));
  };
  const inHeredoc = run.source.includes("<") ? inWords : [];
  const fed = [...at(input.pipe), ...(input.file ? file(input.file) : inHeredoc)];
  // xargs turns its input, or the file after -a, into words.
  if (run.name === "xargs") reached.set(run, argv[1] === "-a" ? file(`${argv[2]}`) : fed);
  return {
    ...line,
    run,
    words: argv.slice(1),
    reads: line.reads.get(run) ?? [],
    changes: line.changes.get(run) ?? [],
    input: fed,
    inWords,
    files: (words) => words.flatMap((word) => word.split(",")).flatMap(file),
  };
}
