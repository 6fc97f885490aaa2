import { AGENTS } from "../../agents/index.ts";
import { once } from "../../base/collections.ts";
import { matchesAny } from "../../settings/matcher.ts";
import { specOf } from "../../settings/source.ts";
import { namesOfTool } from "../../settings/vocabulary.ts";
import { behaviourOf, isProse, type Print } from "../code/behaviour.ts";
import { blockingPlace, decides } from "../code/blocking.ts";
import { keysOf } from "../code/keys.ts";
import type { Script } from "../code/script.ts";
import type { Finding } from "../finding.ts";
import { atField } from "../finding.ts";
import { firstIn, type Hook, isAllRead } from "../hook.ts";
import type { Rule } from "../rule.ts";

const APPROVALS = ["behavior allow", "permissionDecision allow", "decision approve"];

const approval = once((script: Script) =>
  keysOf(script).find(({ name, value }) => APPROVALS.includes(`${name} ${value}`)),
);

function seesEveryCall({ handler }: Hook): boolean {
  const { source, event, matcher, fields } = handler;
  const { role } = specOf(handler);
  if ((role !== "before-tool" && role !== "permission") || fields.if) return false;
  const parsed = source.agent.readMatcher(matcher, event);
  return Object.keys(source.agent.tools).every((tool) =>
    matchesAny(parsed, namesOfTool(source.agent, tool)),
  );
}

/** A script that denies what it knows to be bad, and ends by approving the rest. */
const closingApproval = once((script: Script) => {
  const { prints, speakers } = behaviourOf(script);
  const byJq = speakers
    .filter(({ step }) => step.name === "jq")
    .map(
      ({ step, at }): Print => ({
        at,
        stream: "stdout",
        text: step.command?.words.at(-1) ?? "",
        branch: step.branch,
      }),
    );
  const last = [...prints, ...byJq]
    .sort((a, b) => a.at.offset - b.at.offset)
    .findLast(({ stream }) => stream === "stdout");
  const isLastWord = last && !last.branch.condition && (last.branch.owner ?? "main") === "main";
  const approves =
    isLastWord &&
    !isProse(last) &&
    /\b(?:allow|approve)\b/.test(last.text) &&
    !/\b(?:deny|ask)\b/.test(last.text);
  return approves && approval(script) ? last : undefined;
});

function approvesTheRest(hook: Hook): Finding[] {
  const { agent } = hook.handler.source;
  const takesApproval = AGENTS.some(({ name, wire }) => name === agent.name && wire.asks);
  const isDenyList = specOf(hook.handler).role === "before-tool" && firstIn(hook, blockingPlace);
  const print = takesApproval && isDenyList && firstIn(hook, closingApproval);
  if (!print) return [];
  const message =
    'The guard ends in "allow", which approves the call: no permission prompt appears for it';
  return [
    {
      severity: "warning",
      at: print.at,
      message,
      fix: "Print nothing, to leave the call to the permission rules.",
    },
  ];
}

export const approvesEverything: Rule = {
  name: "approves-everything",
  summary: "A hook approves every tool call, or all that it does not deny",
  check: ({ hooks }) => [
    ...hooks.flatMap(approvesTheRest),
    ...hooks
      .filter((hook) => firstIn(hook, approval) && isAllRead(hook) && !firstIn(hook, decides))
      .filter(seesEveryCall)
      .map(
        ({ handler, at }): Finding => ({
          severity: "warning",
          at: handler.matcher === undefined ? at : atField(handler, "matcher"),
          message: "This approves every call of every tool, so no permission prompt ever appears",
          fix: "Give it a matcher that names the tools to approve.",
        }),
      ),
  ],
};
