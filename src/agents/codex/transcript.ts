import { isObject, type JsonObject, objectIn } from "../../base/json.ts";
import type { Progress } from "../agent.ts";

export function progressIn({ type, payload }: JsonObject): Progress | undefined {
  if (type === "response_item" || type === undefined) return "working";
  // Token counts and the end of a turn are written after the hooks have run.
  return isObject(payload) && payload.type === "turn_aborted" ? "idle" : undefined;
}

export function tokensIn({ payload }: JsonObject): { used: number; size: number } | undefined {
  const info = objectIn(payload, "info");
  const size = Number(info.model_context_window);
  return size > 0
    ? { used: Number(objectIn(info, "last_token_usage").total_tokens) || 0, size }
    : undefined;
}
