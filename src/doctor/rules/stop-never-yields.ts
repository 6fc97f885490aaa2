import { type Handler, specOf } from "../../settings/source.ts";
import { blockingPlace } from "../code/blocking.ts";
import type { Script } from "../code/script.ts";
import { mention } from "../code/search.ts";
import type { Place } from "../finding.ts";
import { atField, type Finding } from "../finding.ts";
import { firstIn, type Hook, isAllRead } from "../hook.ts";
import type { Rule } from "../rule.ts";

const readsFlag = mention(/stop_?hook_?active|loop_count/i);
const COUNTS =
  /attempts?\b|retry|\b(?:re)?tries|(?<!en)counter|\+ ?1 ?\)\) ?"? ?>|\bmax_?(?:block|iter|tr)|marker|sentinel|\btouch\b/;
/** After these, such a word is part of a message: "Fix it and retry". */
const NOT_IN_PROSE = /(?<!(?: (?:and|to|you|please|another|the|conflict)|, then) )/;
const namesCount = mention(new RegExp(`${NOT_IN_PROSE.source}(?:${COUNTS.source})`, "i"));
const keepsState = mention(
  /write|append|save|dump|touch|mkdir|open\(|set-content|out-file|transcript|(?<![=-])> ?["$/.~]|\)\) ?>|\btee\b/i,
);

/** A count or a marker that the script keeps. It takes a file to keep one from stop to stop. */
export function keepsOwnCount(script: Script): Place | undefined {
  return keepsState(script) && namesCount(script);
}
const savesNumber = mention(/\bwrite\w{0,9}\(.{0,80}\+ ?1\b/i);
const leavesFlag = mention(
  /(?:^|[ ;]): ?> ?["$/]|\b(?:flag|lock|once|seen|already)_?(?:file|path) ?=/im,
);
const asksWhichEvent = mention(/hook_event_name/);
const namesOtherEvent = mention(/(?:pre|before)_?tool|prompt_?submit/i);

function endlessCommand(hook: Hook): Finding | undefined {
  const { event, fields } = hook.handler;
  const at = fields.async ? undefined : firstIn(hook, blockingPlace);
  const letsGo = [readsFlag, keepsOwnCount, savesNumber, leavesFlag].some(
    (sign) => at && firstIn(hook, sign),
  );
  if (!at || letsGo || !isAllRead(hook)) return undefined;
  // A script that serves several events may block on another.
  if (firstIn(hook, asksWhichEvent) && firstIn(hook, namesOtherEvent)) return undefined;
  return {
    severity: "warning",
    at,
    message: `This blocks ${event} without checking stop_hook_active, so it can keep the agent going forever`,
    fix: "Exit 0 when the event's stop_hook_active is true.",
  };
}

function endlessPrompt(handler: Handler): Finding | undefined {
  const { event, fields, skippedFor } = handler;
  const { prompt } = fields;
  if (typeof prompt !== "string" || skippedFor || /stop.hook.active/i.test(prompt))
    return undefined;
  return {
    severity: "info",
    at: atField(handler, "prompt"),
    message: `This prompt is never told when to let ${event} pass, so it can keep the agent going`,
    fix: "Tell it to allow the stop when stop_hook_active is true.",
  };
}

const isStop = (handler: Handler): boolean => specOf(handler).role === "stop";

/** For an agent that sets `stop_hook_active`, and may let a hook block forever. */
export const stopNeverYields: Rule = {
  name: "stop-never-yields",
  summary: "A hook can block the agent from stopping forever",
  check: ({ hooks, handlers }) => [
    ...hooks.filter(({ handler }) => isStop(handler)).flatMap((hook) => endlessCommand(hook) ?? []),
    ...handlers.filter(isStop).flatMap((handler) => endlessPrompt(handler) ?? []),
  ],
};
