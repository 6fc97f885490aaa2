import type { Simulator } from "../agents/simulator.ts";
import type { JsonObject } from "../base/json.ts";
import { matchesAny } from "../settings/matcher.ts";
import { droppingFault, type Handler, identityOf, type Source } from "../settings/source.ts";
import { switchedOffBy } from "../settings/switches.ts";
import { eventOf, namesOfTool } from "../settings/vocabulary.ts";
import { shown, type Workspace } from "../settings/workspace.ts";

/** One moment in a session, as an agent would meet it here. */
export interface SessionMoment {
  workspace: Workspace;
  simulator: Simulator;
  sources: Source[];
  /** What it sends for each event that it fires at this moment. */
  payloads: Map<string, JsonObject>;
}

export interface Chosen {
  handler: Handler;
  payload: JsonObject;
}

export interface Passed {
  handler: Handler;
  why: string;
}

/** Which handlers the agent would start, and why it would pass over the others. */
export function select(setup: SessionMoment): { chosen: Chosen[]; passed: Passed[] } {
  const chosen = new Map<unknown, Chosen>();
  const passed: Passed[] = [];
  for (const handler of setup.sources.flatMap((source) => source.handlers)) {
    const payload = payloadOf(setup, handler);
    if (!payload) continue;
    const why = whyNot(setup, handler, payload);
    if (why) {
      passed.push({ handler, why });
      continue;
    }
    // Of identical handlers, the one from the narrower scope is kept.
    const twin = chosen.get(identityOf(handler))?.handler;
    if (twin) passed.push({ handler: twin, why: "an identical handler runs in its place" });
    chosen.set(identityOf(handler), { handler, payload });
  }
  return { chosen: [...chosen.values()], passed };
}

/** A handler under the event in the wrong letter case is taken up too, to say why it does not run. */
function payloadOf(
  { payloads }: SessionMoment,
  { event, skippedFor }: Handler,
): JsonObject | undefined {
  const meant = [...payloads.keys()].find((name) => name.toLowerCase() === event.toLowerCase());
  return payloads.get(skippedFor && meant ? meant : event);
}

function whyNot(setup: SessionMoment, handler: Handler, payload: JsonObject): string | undefined {
  const { workspace, simulator, sources } = setup;
  const { source, skippedFor } = handler;
  const off = switchedOffBy(source, sources);
  if (droppingFault(source)) return `${source.agent.title} drops its whole file`;
  if (skippedFor) return skippedFor.message;
  if (off) return `${shown(workspace, off.source.file)} has ${off.text}`;
  // A plugin's own repository is where its author tries it.
  if (source.dormant && source.origin !== "plugin") return `it runs ${source.dormant}`;
  return (
    matcherMismatch(simulator, handler, payload) ??
    simulator.passesOver?.(workspace, handler, payload, sources)
  );
}

function matcherMismatch(
  simulator: Simulator,
  { source: { agent }, event, matcher }: Handler,
  payload: JsonObject,
): string | undefined {
  const field = eventOf(agent, event)?.matches;
  if (!field) return undefined;
  const value = simulator.matched?.(event, payload) ?? String(payload[field]);
  const names = field === "tool_name" ? namesOfTool(agent, value) : [value];
  const parsed = agent.readMatcher(matcher, event);
  if (matchesAny(parsed, names)) return undefined;
  const quoted = `matcher ${JSON.stringify(matcher)}`;
  if (parsed.kind === "invalid") return `${quoted} is not a valid regex`;
  const lower = names.map((name) => name.toLowerCase());
  const onlyCase = matchesAny(agent.readMatcher(matcher?.toLowerCase(), event), lower);
  return `${quoted} does not match "${value}"${onlyCase ? ": letter case counts" : ""}`;
}
