import { baseName } from "../../base/paths.ts";
import type { Hook } from "../hook.ts";
import type { Job } from "./jobs.ts";

// A hook may be replaced only if all that it does is recognised: once its messages are set aside,
// each word of its code is plumbing, a variable of its own, or part of a job that a recipe does.

const PLUMBING = `
  if then else elif fi for in do done case esac exit true cat echo printf grep jq head tail basename
  bash sh set pipefail cd dev null empty s 0 1 2
  -c -e -E -eu -euo -o -f -n -z -q -qE -Eq -qi -qiE -Eiq -r -eq -ne -p --arg
  python3 import json sys load stdin stderr get any print file
  node const require fs readFileSync utf8 JSON parse test includes process console error
  tool_input file_path command cwd decision block reason hookSpecificOutput hookEventName
  PreToolUse permissionDecision deny permissionDecisionReason`;

/** A handler with any other field, such as `if` or `env`, has a condition or a setting of its own. */
const PLAIN_FIELDS = ["type", "command", "timeout", "timeoutSec", "statusMessage", "name"];

const COUNT = /(?:head|tail|--oneline) (?:-n )?-?\d+/g;
const ASSIGNED = /\b(\w+) ?=(?![=~])|\bfor (\w+) in\b|--arg (\w+)|\bconst \{ ?(\w+)/g;
/** The classes and escapes of a regular expression, and the modifiers after its last slash. */
const PATTERN_SYNTAX = /\[:\w+:\]|\[[\w^-]*-[\w-]*\]|\\[a-z]|\\/g;
const WORD = />>|-{0,2}\w+(?:[-.:](?:lock|json|yaml|\w+\b(?=-)|(?<=-)\w+))*/g;

export function isRecognised(hook: Hook, text: string, jobs: Job[], kept: string[]): boolean {
  const { fields, event, source } = hook.handler;
  const isPlain =
    Object.keys(fields).every((key) => PLAIN_FIELDS.includes(key)) &&
    jobs.every(({ events }) => events?.test(event) ?? true) &&
    hook.files.every(({ script, path }) => script || path.includes("node_modules")) &&
    hook.scripts.every(({ isWhole }) => isWhole);
  // What an option carries over, such as a test command, is not lost.
  const rest = kept.reduce((left, piece) => left.replace(piece, ""), withoutScripts(text, hook));
  const code = jobs.reduce((left, { free }) => left.replace(free, " "), rest).replace(COUNT, " ");
  // A guard's pattern must be one that each of its recipes knows: a read is not a write.
  const shared = wordsIn(jobs[0]?.words).filter((word) =>
    jobs.every(({ words }) => wordsIn(words).includes(word)),
  );
  const known = new Set([
    ...wordsIn(PLUMBING),
    ...source.agent.variables,
    ...shared,
    ...ownVariables(text),
  ]);
  return isPlain && wordsIn(code.replace(PATTERN_SYNTAX, "")).every((word) => known.has(word));
}

function wordsIn(text = ""): string[] {
  return text.match(WORD) ?? [];
}

/** The paths by which the hook names its own scripts, whose code is judged instead. */
function withoutScripts(text: string, { files }: Hook): string {
  const names = files.map(({ path }) => baseName(path));
  return text.replace(/[^\s;|&]+/g, (word) =>
    names.some((name) => word.replace(/["']$/, "").endsWith(`/${name}`)) ? "" : word,
  );
}

/** One that is set and never read, as in `DATABASE_URL=… npm test`, is a setting for a program. */
function ownVariables(text: string): string[] {
  const words = wordsIn(text);
  return Array.from(text.matchAll(ASSIGNED), (match) => match.slice(1).join("")).filter(
    (name) => words.indexOf(name) !== words.lastIndexOf(name),
  );
}
