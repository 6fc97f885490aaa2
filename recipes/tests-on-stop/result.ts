import { excerpt, sha256 } from "../../src/base/index.ts";
import type { TestResult } from "./decide.ts";
import { missingDependency } from "./missing.ts";
import type { TestJob, TestRun } from "./run-tests.ts";

const PYTEST_FOUND_NO_TESTS = 5;
const TAIL_LINES = 30;
const TAIL_BYTES = 7000;

const ABOUT_A_FAILURE = /fail|error|assert|expect|receiv|panic|not ok|[✗✕✖×●]|^E |^[-+] /i;
const ABOUT_A_PASS = /^\s*(?:ok |PASS|[✓✔√])|\.\.\. ok$| PASSED\b/;

/** What differs between two runs that fail alike. */
const NOISE = [
  /(?:\/tmp|\/var\/folders|\\Temp)[\\/]\S+/g,
  /\b0x[\da-f]+|\b(?=[a-f]{0,7}\d)[\da-f]{8,}\b/gi,
  // Durations, dates and times, places in a file, ports.
  /(?<![\d.])[\d.]+ ?(?:[mµnu]?s|m|sec|seconds?|minutes?)\b|(?<![\d-])\d+-\d\d-\d\d\w*|:\d+(?:\.\d+)?/g,
  /\b(?:line|pid|port|seed|duration_ms|not ok|thread '[^']{0,200}')\W{1,3}[\d.]+/gi,
  // A test that passes may be added at any time.
  /(?<!\d)\d+ (?:passed|passing|total|skipped|tests?|examples?)\b|\(\d+\)|\[ *\d+%\]/g,
  // Rules, and the line numbers beside quoted code.
  /[=_─⎯-]{3,}|^[\s>]*\d+ ?\|/g,
];

export function resultOf(job: TestJob, { exitCode, timedOut, lines }: TestRun): TestResult {
  const foundNone = exitCode === PYTEST_FOUND_NO_TESTS && /pytest(?:\.exe)?$/.test(job.command);
  if (!timedOut && (exitCode === 0 || foundNone)) return { kind: "passed" };
  const cause = !timedOut && missingDependency(job, lines);
  if (cause) return { kind: "cannot-run", cause };
  const ending = timedOut ? `timed out after ${job.seconds} s` : "failed";
  const output = tailOf(lines) || `(exit ${exitCode}, with no output)`;
  return {
    kind: "failed",
    failure: timedOut ? "timeout" : failureOf(lines),
    report: `\`${excerpt(job.command, 200)}\` ${ending}:\n${output}`,
  };
}

/** A hash of each line about a failure and the line after it, in any order. */
export function failureOf(output: string[]): string {
  const lines = output.filter((line) => line.trim() !== "" && !ABOUT_A_PASS.test(line));
  const isAbout = lines.map((line) => ABOUT_A_FAILURE.test(line));
  const telling = lines.filter((_line, at) => isAbout[at] || isAbout[at - 1]);
  const plain = (telling.length > 0 ? telling : lines).map((line) =>
    NOISE.reduce((rest, noise) => rest.replace(noise, ""), line).replace(/[\s,;|]+/g, ""),
  );
  return sha256([...new Set(plain)].sort().join("\n"));
}

function tailOf(lines: string[]): string {
  const bytes = Buffer.from(lines.slice(-TAIL_LINES).join("\n"));
  if (bytes.length <= TAIL_BYTES) return bytes.toString();
  const end = bytes.subarray(-TAIL_BYTES).toString();
  // The cut may fall inside a character.
  return `…${end.replace(/^\uFFFD+/, "")}`;
}
