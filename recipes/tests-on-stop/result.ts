import { stripVTControlCharacters } from "node:util";
import { excerpt, sha256 } from "../../src/base/index.ts";
import type { TestResult } from "./decide.ts";
import { missingDependency } from "./missing.ts";
import type { TestsContext } from "./options.ts";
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

/** How programs report a connection or a port that a sandbox refuses. */
const NO_NETWORK =
  /EAI_AGAIN|ENOTFOUND|ENETUNREACH|\b(?:connect|listen) EPERM|[Nn]etwork is unreachable|Temporary failure in name resolution|Could not resolve host|dns error|socket: operation not permitted|PermissionError: \[Errno 1\]/;

export function resultOf(
  job: TestJob,
  { exitCode, timedOut, output }: TestRun,
  { secrets, options }: TestsContext,
): TestResult {
  const name = `\`${excerpt(job.command, 200)}\`${job.folder && ` in ${job.folder}/`}`;
  if (timedOut) {
    const why = `${name} was ended after ${options.timeout} s, with no result. Raise timeout, or name quicker tests`;
    return { kind: "no-verdict", why };
  }
  const foundNone = exitCode === PYTEST_FOUND_NO_TESTS && /pytest(?:\.exe)?$/.test(job.command);
  if (exitCode === 0 || foundNone) return { kind: "passed" };
  // Secrets are hidden before the output is cut, which could cut one in two.
  const lines = secrets.hide(plainLines(output).join("\n")).split("\n");
  const missing = missingDependency(job, lines);
  if (missing) return { kind: "no-verdict", why: `the tests cannot run: ${excerpt(missing, 200)}` };
  const offline = job.sandbox?.hasNetwork === false && lines.find((line) => NO_NETWORK.test(line));
  if (offline) {
    const why = `${name} failed in the agent's sandbox, which has no network: ${excerpt(offline, 200)}`;
    return { kind: "no-verdict", why };
  }
  const tail = tailOf(lines) || `(exit ${exitCode}, with no output)`;
  return { kind: "failed", hash: failureOf(lines), report: `${name} failed:\n${tail}` };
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

function plainLines(output: string): string[] {
  return stripVTControlCharacters(output).trimEnd().split("\n").map(lastDrawing);
}

/** A progress bar redraws its line, and only the last drawing shows. */
function lastDrawing(line: string): string {
  const drawing = line.split("\r").filter(Boolean).at(-1) ?? "";
  return drawing.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}]/gu, "");
}
