import { isKnown, UNKNOWN } from "../../src/runtime/index.ts";
import { interpreted, isAmong, type Run } from "../../src/shell/index.ts";
import type { Command } from "./commands.ts";
import { hasFlag, operandsOf, readWords, type Words } from "./words.ts";

const RUNTIME =
  /^\^?(?:node(?:js)?|deno|bun|python[\d.]*w?|ruby|javaw?|php|perl|dotnet)(?:\.exe)?[$*]?$/i;
export const FINDS_PROCESSES = "pgrep pidof grep get-process gps";
export const DOWNLOADS = "curl wget invoke-webrequest invoke-restmethod";

/** The runs whose output reaches this one, through pipes and substitutions. */
function feeders(run: Run, all: Command[]): Run[] {
  const fed = new Set<Run>();
  for (let inner: Run | undefined = run; inner; inner = inner.parent) fed.add(inner);
  const found: Run[] = [];
  // A feeder comes before what it feeds, so one pass backward finds them all.
  for (const { run: earlier } of [...all].reverse()) {
    if (!("readers" in earlier.output && earlier.output.readers.some((it) => fed.has(it))))
      continue;
    fed.add(earlier);
    found.push(earlier);
  }
  return found;
}

function namesRuntime(words: Words): boolean {
  const names = operandsOf(words).flatMap((list) => list.split(","));
  // These narrow it to one family of processes, or send no signal.
  return names.some((name) => RUNTIME.test(name)) && !hasFlag(words, "-P -g -t -0");
}

export function killsRuntime(command: Command, all: Command[]): boolean {
  if (namesRuntime(command)) return true;
  const searches = feeders(command.run, all)
    .filter(({ name, argv }) => isAmong(name, FINDS_PROCESSES) && !argv.includes("-v"))
    .map(({ argv }) => readWords(argv));
  return searches.length > 0 && searches.every(namesRuntime);
}

export function formatsDisk(command: Command): boolean {
  return operandsOf(command).some((target) => target.startsWith("/dev/") || !isKnown(target));
}

export function runsDownload({ run }: Command, all: Command[]): boolean {
  const words = run.argv.slice(1);
  const { code, file } = interpreted(run.name, words) ?? { code: words[0] ?? UNKNOWN };
  const isUnseen = /^(?:-|\/dev\/(?:stdin|fd\/\d+)|\uE000)$/.test(code ?? file ?? "");
  return isUnseen && feeders(run, all).some(({ name }) => isAmong(name, DOWNLOADS));
}
