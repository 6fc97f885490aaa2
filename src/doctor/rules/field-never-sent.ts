import { firstOfEach, once } from "../../base/collections.ts";
import { type Handler, specOf } from "../../settings/source.ts";
import type { EventSpec } from "../../settings/vocabulary.ts";
import { fieldsRead } from "../code/event-reads.ts";
import type { Script } from "../code/script.ts";
import { mention } from "../code/search.ts";
import type { Finding, Place } from "../finding.ts";
import type { Hook } from "../hook.ts";
import type { Rule } from "../rule.ts";

interface Field {
  /** The events that carry it. */
  sentOn(spec: EventSpec): boolean;
  /** The field that people mean by it, and a search for it: a script that reads both is right. */
  meant?: { name: string; isRead(script: Script): Place | undefined };
}

const onTools: Field = { sentOn: ({ matches }) => matches === "tool_name" };

function slipFor(name: string, pattern = name): Field {
  return { sentOn: () => false, meant: { name, isRead: mention(new RegExp(pattern)) } };
}

const FIELDS = new Map<string, Field>(
  Object.entries({
    tool_name: onTools,
    tool_input: onTools,
    tool_response: { sentOn: ({ role }) => role === "after-tool" },
    prompt: { sentOn: ({ role }) => role === "prompt" || role === undefined },
    last_assistant_message: { sentOn: ({ role }) => role === "stop" || role === undefined },
    transcript: slipFor("transcript_path"),
    messages: slipFor("transcript_path"),
    conversation: slipFor("transcript_path"),
    tool: slipFor("tool_name"),
    toolName: slipFor("tool_name"),
    toolInput: slipFor("tool_input"),
    toolArgs: slipFor("tool_input"),
    toolResult: slipFor("tool_response"),
    parameters: slipFor("tool_input"),
    tool_output: slipFor("tool_response"),
    tool_result: slipFor("tool_response"),
    user_prompt: slipFor("prompt", String.raw`["'.]prompt\b`),
    stop_reason: slipFor("last_assistant_message"),
  }),
);

/** People read these fields at the top level, but they are in `tool_input`. */
const IN_TOOL_INPUT = ["command", "file_path"];
const namesToolInput = mention(/tool_input/);
const asksWhichEvent = mention(/hook_event_name/);

/** The first read of each field that some event lacks. */
const suspectReads = once((script: Script) => {
  const reads = fieldsRead(script)
    .filter(({ name }) => FIELDS.has(name) || IN_TOOL_INPUT.includes(name))
    .filter(({ name, hasAlternative }) => !hasAlternative || FIELDS.get(name)?.meant);
  return firstOfEach(reads, ({ name }) => name);
});

/** Why a read gets nothing on any of these events, if it does not. */
function emptyRead(
  name: string,
  script: Script,
  handlers: [Handler, ...Handler[]],
): Pick<Finding, "message" | "fix"> | undefined {
  const [{ event, source }] = handlers;
  const served = handlers.map(specOf);
  if (IN_TOOL_INPUT.includes(name) && served.every(onTools.sentOn) && !namesToolInput(script)) {
    const message = `${event} has no ${name} at the top level, so this reads nothing`;
    return { message, fix: `Read tool_input.${name}.` };
  }
  // One that tells events apart may be written for more of them than it is given here.
  const specs = asksWhichEvent(script) ? Object.values(source.agent.events) : served;
  const { sentOn, meant } = FIELDS.get(name) ?? {};
  if (!sentOn || specs.some(sentOn) || meant?.isRead(script)) return undefined;
  return meant
    ? { message: `No event has ${name}, so this reads nothing`, fix: `Read ${meant.name}.` }
    : {
        message: `${event} has no ${name}, so this reads nothing`,
        fix: "Move the hook to an event that has it.",
      };
}

/** For each file of code, a handler of each event that it serves. */
function eventsServed(hooks: Hook[]): Map<string | undefined, Map<string, Handler>> {
  const served = new Map<string | undefined, Map<string, Handler>>();
  for (const { handler, scripts } of hooks) {
    for (const { file } of scripts.flatMap(({ parts }) => parts.map(({ code }) => code))) {
      if (file) served.set(file, (served.get(file) ?? new Map()).set(handler.event, handler));
    }
  }
  return served;
}

/** For an agent whose events have `tool_name`, `tool_input` and `tool_response`. */
export const fieldNeverSent: Rule = {
  name: "field-never-sent",
  summary: "A hook reads a field that its event does not have",
  check({ hooks }) {
    const served = eventsServed(hooks);
    return hooks.flatMap(({ handler, scripts }) =>
      scripts.flatMap((script) => {
        const findings = suspectReads(script).flatMap(({ name, at }): Finding[] => {
          const others = served.get(at.file)?.values() ?? [];
          const empty = emptyRead(name, script, [handler, ...others]);
          return empty ? [{ severity: "warning", at, ...empty }] : [];
        });
        return findings.slice(0, 1);
      }),
    );
  },
};
