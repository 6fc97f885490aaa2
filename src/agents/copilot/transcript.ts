import type { JsonObject } from "../../base/json.ts";
import type { Progress } from "../agent.ts";

/** Copilot CLI also writes a line for each hook that it runs. */
export function progressIn({ type }: JsonObject): Progress | undefined {
  return type === "assistant.turn_start" || type === "tool.execution_complete"
    ? "working"
    : undefined;
}
