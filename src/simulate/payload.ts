import { randomUUID } from "node:crypto";
import type { Agent } from "../agents/agent.ts";
import type { Sample, Simulator } from "../agents/simulator.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import type { Example } from "../run/public.ts";
import type { Workspace } from "../settings/workspace.ts";

// The fields that name a tool and hold its input, in the two spellings that agents use.
const TOOL_FIELDS = { tool_name: "tool_input", toolName: "toolArgs" };

export function sampleOf(
  { cwd, project }: Pick<Workspace, "cwd" | "project">,
  event: string,
  trial: Example = { bash: "echo hello" },
): Sample {
  return { event, trial, cwd, project, session: randomUUID() };
}

/** The field in which a payload names a tool, if it does. */
export function toolField(payload: JsonObject): string | undefined {
  return Object.keys(TOOL_FIELDS).find((key) => payload[key]);
}

/** The agent's payload with the user's fields over it. Objects merge, unless they belong to another tool. */
export function payloadFor(simulator: Simulator, sample: Sample, own: JsonObject): JsonObject {
  const payload = simulator.payload(sample);
  for (const [name, input] of Object.entries(TOOL_FIELDS)) {
    if (name in own && name in payload && own[name] !== payload[name]) payload[input] = {};
  }
  const merged = Object.entries(own)
    .filter(([key]) => key !== "hook_event_name")
    .map(([key, value]) => {
      const under = payload[key];
      return [key, isObject(under) && isObject(value) ? { ...under, ...value } : value];
    });
  return { ...payload, ...Object.fromEntries(merged) };
}

/** The agent's event before this call. */
export function eventForCall(agent: Agent, call: Example): string {
  const tool = "bash" in call ? "shell" : "write" in call ? "edit" : "read";
  return (
    agent.bind({ moment: "before", tools: [tool], failuresToo: false, timeout: 0 })[0]?.event ?? ""
  );
}
