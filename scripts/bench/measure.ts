import { readFileSync } from "node:fs";
import { join } from "node:path";
import { append } from "../../src/base/collections.ts";
import type { Job } from "./scratch.ts";

/** Other work on the machine only ever adds time, so this is steadier than the median. */
export function lowerQuartile(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 2] ?? Number.NaN;
}

/** The milliseconds of each job. They take turns, so that a busy moment costs all alike. */
export function timeAll<Name extends string>(
  jobs: Record<Name, Job>,
  rounds: number,
): Record<Name, number> {
  const all = Object.entries<Job>(jobs).map(([name, job]) => ({
    name,
    job,
    times: [] as number[],
  }));
  // The first round only warms the caches.
  for (let round = 0; round <= rounds; round += 1) {
    // Shuffled, since a job is slower right after a heavy one.
    const order = all
      .map((each) => ({ ...each, lot: Math.random() }))
      .sort((a, b) => a.lot - b.lot);
    for (const { job, times } of order) {
      const ms = timeOnce(job);
      if (round > 0) times.push(ms);
    }
  }
  return Object.fromEntries(all.map(({ name, times }) => [name, lowerQuartile(times)])) as Record<
    Name,
    number
  >;
}

export function timeOnce({ before, project, argv, input }: Job): number {
  before?.();
  const started = performance.now();
  project.run(argv, input);
  return performance.now() - started;
}

const TIMED_COMMANDS = 400;

/** Times jobs once for each of an evenly spaced sample of commands, and prints the mean and the ninth decile. */
export function overCommands(
  file: string,
  floor: Job,
  rows: Record<string, (command: string) => Job[]>,
): void {
  const all = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .flatMap((line) => JSON.parse(line).command ?? []);
  const sample = all.filter((_, at) => at % Math.ceil(all.length / TIMED_COMMANDS) === 0);
  const times = new Map<string, number[]>();
  for (const command of sample) {
    for (const [name, jobsOf] of Object.entries({ floor: (_: string) => [floor], ...rows })) {
      append(times, name, sum(jobsOf(command).map(timeOnce)));
    }
  }
  const base = sum(times.get("floor") ?? []) / sample.length;
  for (const [name, each] of times) {
    const ninthDecile = each.toSorted((a, b) => a - b)[Math.floor(each.length * 0.9)] ?? 0;
    row(`${name}, mean of ${sample.length}`, sum(each) / each.length, base, "ms", "floor");
    row(`${name}, ninth decile`, ninthDecile, base, "ms", "floor");
  }
}

/** The peak resident memory of one start of the hooks, in MB. */
export function peakMemory({ project, input }: Job): number {
  // getrusage would count the memory of the process that forked this one.
  const report =
    'require("fs").writeFileSync("../peak", require("fs").readFileSync("/proc/self/status"))';
  project.write("../peak.cjs", `process.on("exit", () => ${report});`);
  project.run(["node", "-r", "../peak.cjs", ".agents/hookkit/start"], input);
  return (
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(join(project.root, "../peak"), "utf8"))?.[1]) / 1024
  );
}

export function figure(name: string, value: number, unit: string): void {
  console.log(`${name.padEnd(46)}${value.toFixed(1).padStart(7)} ${unit}`);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Prints a figure, and how many times its base it is. */
export function row(name: string, value: number, base: number, unit: string, of: string): void {
  console.log(
    `${name.padEnd(46)}${value.toFixed(1).padStart(7)} ${unit}  ${(value / base).toFixed(2)} × ${of}`,
  );
}
