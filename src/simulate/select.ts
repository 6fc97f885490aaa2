import { basename } from "node:path";
import { eventOf } from "../agents/agent.ts";
import { matchesAny, namesOfTool, readMatcher } from "../agents/matcher.ts";
import type { JsonObject } from "../base/json.ts";
import { droppingFault, type Handler, isSettings, type Source } from "../settings/source.ts";
import { switchedOffBy } from "../settings/switches.ts";
import { trustOf } from "../settings/trust.ts";
import { shown, type Workspace } from "../settings/workspace.ts";
import { conditionHolds } from "./condition.ts";

export interface Passed {
  handler: Handler;
  why: string;
}

/** Which handlers the agent would start for an event, and why it would pass over the others. */
export function select(
  workspace: Workspace,
  sources: Source[],
  payload: JsonObject,
): { chosen: Handler[]; passed: Passed[] } {
  const event = String(payload.hook_event_name);
  const chosen = new Map<unknown, Handler>();
  const passed: Passed[] = [];
  for (const handler of sources.flatMap((source) => source.handlers)) {
    if (handler.event.toLowerCase() !== event.toLowerCase()) continue;
    const why = whyNot(workspace, handler, sources, payload);
    if (why) {
      passed.push({ handler, why });
      continue;
    }
    // Of identical handlers, the one from the narrower scope is kept.
    const twin = chosen.get(identityOf(handler));
    if (twin) passed.push({ handler: twin, why: "an identical handler runs in its place" });
    chosen.set(identityOf(handler), handler);
  }
  return { chosen: [...chosen.values()], passed };
}

/** Handlers with equal identities run once. */
export function identityOf(handler: Handler): unknown {
  const { source, fields } = handler;
  if (!source.agent.deduplicates || fields.type !== "command") return handler;
  return JSON.stringify([
    isSettings(source) || source.file,
    fields.command,
    fields.args,
    fields.if,
  ]);
}

function whyNot(
  workspace: Workspace,
  handler: Handler,
  sources: Source[],
  payload: JsonObject,
): string | undefined {
  const { source, skippedFor, fields } = handler;
  const off = switchedOffBy(source, sources);
  if (droppingFault(source)) return `${source.agent.title} drops its whole file`;
  if (skippedFor) return skippedFor.message;
  if (off) return `${shown(workspace, off.source.file)} has ${off.text}`;
  // A plugin's own repository is where its author tries it.
  if (source.dormant && source.origin !== "plugin") return `it runs ${source.dormant}`;
  if (trustOf(handler, sources) === "disabled") return "it is switched off in /hooks";
  const mismatch = matcherMismatch(handler, payload);
  if (mismatch) return mismatch;
  if (!conditionHolds(workspace, handler, payload)) {
    return `"if": ${JSON.stringify(fields.if)} does not hold`;
  }
  const namesPlugin = JSON.stringify([fields.command, fields.args]).includes(
    "${CLAUDE_PLUGIN_ROOT}",
  );
  if (namesPlugin && isSettings(source) && source.agent.name === "claude") {
    return "only a plugin's hook may name ${CLAUDE_PLUGIN_ROOT}";
  }
  return undefined;
}

function matcherMismatch(
  { source, event, matcher }: Handler,
  payload: JsonObject,
): string | undefined {
  const field = eventOf(source.agent, event)?.matches;
  if (!field) return undefined;
  const value = field === "file_path" ? basename(String(payload[field])) : String(payload[field]);
  const names = field === "tool_name" ? namesOfTool(source.agent, value) : [value];
  const parsed = readMatcher(source.agent, matcher);
  if (matchesAny(parsed, names)) return undefined;
  const quoted = `matcher ${JSON.stringify(matcher)}`;
  if (parsed.kind === "invalid") return `${quoted} is not a valid regex`;
  const lower = names.map((name) => name.toLowerCase());
  const onlyCase = matchesAny(readMatcher(source.agent, matcher?.toLowerCase()), lower);
  return `${quoted} does not match "${value}"${onlyCase ? ": letter case counts" : ""}`;
}
