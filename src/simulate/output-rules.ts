import type { AgentName } from "../agents/agent.ts";
import { type Agent, eventOf } from "../agents/agent.ts";
import { isObject, type JsonObject } from "../base/json.ts";

// Why an agent would throw a hook's whole JSON answer away.

type Check = (
  agent: Agent,
  event: string,
  output: JsonObject,
  specific: JsonObject,
) => string | undefined;

const COMMON_TYPES = {
  continue: "boolean",
  suppressOutput: "boolean",
  stopReason: "string",
  systemMessage: "string",
  reason: "string",
  decision: "string",
};

const DECIDING = ["PreToolUse", "PostToolUse", "UserPromptSubmit", "Stop", "SubagentStop"];
const CODEX_SPECIFIC: Record<string, string[]> = {
  PreToolUse: ["permissionDecision", "permissionDecisionReason", "updatedInput"],
  PostToolUse: ["updatedMCPToolOutput"],
  PermissionRequest: ["decision"],
};

const claude: Check = (_agent, _event, { decision }, { permissionDecision }) => {
  if (decision !== undefined && decision !== "block" && decision !== "approve") {
    return `"decision" must be "block" or "approve"`;
  }
  const allowed = [undefined, "allow", "deny", "ask", "defer"];
  return allowed.includes(permissionDecision as string)
    ? undefined
    : `"permissionDecision" must be "allow", "deny", "ask" or "defer"`;
};

const codex: Check = (agent, event, output, specific) => {
  const specificKeys = [
    ...(CODEX_SPECIFIC[event] ?? []),
    ...(eventOf(agent, event)?.takesContext ? ["additionalContext"] : []),
  ];
  const topKeys = [
    ...["continue", "stopReason", "suppressOutput", "systemMessage"],
    ...(DECIDING.includes(event) ? ["decision", "reason"] : []),
    ...(specificKeys.length > 0 ? ["hookSpecificOutput"] : []),
  ];
  const stray =
    Object.keys(output).find((key) => !topKeys.includes(key)) ??
    Object.keys(specific).find((key) => key !== "hookEventName" && !specificKeys.includes(key));
  if (stray) return `Codex does not take ${JSON.stringify(stray)} there`;

  const onTool = eventOf(agent, event)?.matches === "tool_name";
  const { permissionDecision: permission, permissionDecisionReason, updatedInput } = specific;
  if (onTool && output.suppressOutput) return `Codex does not take "suppressOutput" on ${event}`;
  if (onTool && event !== "PostToolUse" && output.continue === false) {
    return `Codex does not take "continue": false on ${event}`;
  }
  if (output.decision !== undefined && output.decision !== "block") {
    return `"decision" must be "block"`;
  }
  if (output.decision && !output.reason) return "a block needs a reason";
  if (permission === "deny") {
    return permissionDecisionReason ? undefined : "a denial needs a reason";
  }
  if (permission === undefined || (permission === "allow" && updatedInput)) return undefined;
  return `Codex does not take "permissionDecision": ${JSON.stringify(permission)}`;
};

const CHECKS: Record<AgentName, Check> = { claude, codex };

export function whyRejected(agent: Agent, event: string, output: JsonObject): string | undefined {
  for (const [key, type] of Object.entries(COMMON_TYPES)) {
    const value = agent.takesNull ? (output[key] ?? undefined) : output[key];
    if (value !== undefined && typeof value !== type) return `"${key}" must be a ${type}`;
  }
  const { hookSpecificOutput: specific } = output;
  if (specific === undefined) return CHECKS[agent.name](agent, event, output, {});
  if (!isObject(specific)) return '"hookSpecificOutput" must be an object';
  if (specific.hookEventName !== event) {
    return `"hookSpecificOutput" needs "hookEventName": "${event}"`;
  }
  return CHECKS[agent.name](agent, event, output, specific);
}
