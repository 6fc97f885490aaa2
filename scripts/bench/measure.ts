import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Job } from "./scratch.ts";

/** Other work on the machine only ever adds time, so this is steadier than the median. */
function lowerQuartile(values: number[]): number {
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
      job.before?.();
      const started = performance.now();
      job.project.run(job.argv, job.input);
      if (round > 0) times.push(performance.now() - started);
    }
  }
  return Object.fromEntries(all.map(({ name, times }) => [name, lowerQuartile(times)])) as Record<
    Name,
    number
  >;
}

/** The peak resident memory of a Node job, in MB. */
export function peakMemory({ argv: [node = "", ...args], project, input }: Job): number {
  // getrusage would count the memory of the process that forked this one.
  const report =
    'require("fs").writeFileSync("../peak", require("fs").readFileSync("/proc/self/status"))';
  project.write("../peak.cjs", `process.on("exit", () => ${report});`);
  const peaks = Array.from({ length: 5 }, () => {
    project.run([node, "-r", "../peak.cjs", ...args], input);
    return (
      Number(/VmHWM:\s*(\d+)/.exec(readFileSync(join(project.root, "../peak"), "utf8"))?.[1]) / 1024
    );
  });
  return lowerQuartile(peaks);
}

/** Prints a figure, and how many times its base it is. */
export function row(name: string, value: number, base: number, unit: string, of: string): void {
  console.log(
    `${name.padEnd(46)}${value.toFixed(1).padStart(7)} ${unit}  ${(value / base).toFixed(2)} × ${of}`,
  );
}
