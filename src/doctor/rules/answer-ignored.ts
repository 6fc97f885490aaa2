import { atField, type Finding, type Place } from "../../checks/finding.ts";
import { type Code, exitPattern, search, usesHelpers } from "../code.ts";
import type { HookCommand } from "../commands.ts";
import type { Rule } from "../rule.ts";

const AS_KEY = String.raw`\\?["']?\]?\s*(?::|=(?!=))`;
const NESTED_KEY = new RegExp(
  String.raw`\b(additionalContext|permissionDecision)(?:${AS_KEY}|\s*[,}])`,
  "g",
);

/** The text of the object literal around an offset, without the objects inside it. */
function ownKeys(text: string, offset: number): string {
  let own = `${text.slice(Math.max(0, offset - 2000), offset)}\0${text.slice(offset, offset + 2000)}`;
  for (let pass = 0; pass < 6; pass += 1) own = own.replace(/\{[^{}\0]*\}/g, "");
  return /\{[^{}]*\0[^{}]*\}/.exec(own)?.[0] ?? "";
}

function atTopLevel(all: Code[]): { key: string; at: Place } | undefined {
  const neverNests = !search(all, /hookSpecificOutput/) && !usesHelpers(all);
  for (const { text, placeOf } of all) {
    for (const { 1: key = "", index } of text.matchAll(NESTED_KEY)) {
      const beside = ownKeys(text, index);
      // These keys belong to the top level, so whatever stands beside them is there too.
      const besideTopKey = /hookSpecificOutput|systemMessage|suppressOutput/.test(beside);
      if (neverNests || (besideTopKey && !beside.includes("hookEventName"))) {
        return { key, at: placeOf(index) };
      }
    }
  }
  return undefined;
}

function check({ handler: { source, event }, code }: HookCommand): Finding[] {
  const warning = (at: Place | undefined, message: string, fix: string): Finding[] =>
    at ? [{ severity: "warning", at, message, fix }] : [];
  const stray = atTopLevel(code);
  if (stray) {
    const fix = `Print {"hookSpecificOutput": {"hookEventName": "${event}", "${stray.key}": …}}.`;
    return warning(stray.at, `${stray.key} at the top level of the answer is ignored`, fix);
  }
  const unnamed = !search(code, /hookEventName/) && !usesHelpers(code);
  const asks = source.agent.name === "codex" && event === "PreToolUse";
  return [
    ...warning(
      unnamed ? search(code, new RegExp(`(?<!\\.)hookSpecificOutput${AS_KEY}`)) : undefined,
      "hookSpecificOutput without hookEventName is ignored",
      `Add "hookEventName": "${event}" inside it.`,
    ),
    ...warning(
      asks
        ? search(code, new RegExp(String.raw`permissionDecision${AS_KEY}\s*\\?["']ask\b`))
        : undefined,
      `${source.agent.title} cannot ask: it ignores this answer, and runs the tool`,
      'Answer "deny" instead.',
    ),
  ];
}

/** What Claude Code would take, and Codex counts as a failed hook. */
function tooLooseForCodex({ handler, text, code, scripts }: HookCommand): Finding[] {
  if (handler.source.agent.name !== "codex") return [];
  const isStop = handler.event.endsWith("Stop");
  if (isStop && /^echo ["']?\w[^|>]*$/.test(text) && !text.includes("exit")) {
    const message = `Codex takes no plain text on ${handler.event}, and reports the hook as failed`;
    const fix = 'Print nothing, or {"systemMessage": …}.';
    return [{ severity: "warning", at: atField(handler, "command"), message, fix }];
  }
  const isAllRead = scripts.every((script) => script.text !== undefined) && !usesHelpers(code);
  const mayExplain = !isAllRead || search(code, /&2|stderr|console\.(?:error|warn)|\|\| *exit 2/i);
  const at = !mayExplain && search(code, exitPattern(code, 2));
  if (!at) return [];
  const message = "In Codex, exit 2 blocks only with a reason on stderr, and this prints none";
  return [{ severity: "warning", at, message, fix: "Print the reason to stderr first." }];
}

export const answerIgnored: Rule = {
  name: "answer-ignored",
  summary: "A hook gives an answer that the agent ignores",
  check: ({ commands }) =>
    commands.flatMap((command) => [...check(command), ...tooLooseForCodex(command)]),
};
