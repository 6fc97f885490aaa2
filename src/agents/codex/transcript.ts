import { isObject, type JsonObject } from "../../base/json.ts";
import type { Progress } from "../agent.ts";

export function progressIn({ type, payload }: JsonObject): Progress | undefined {
  if (type === "response_item" || type === undefined) return "working";
  // Token counts and the end of a turn are written after the hooks have run.
  return isObject(payload) && payload.type === "turn_aborted" ? "idle" : undefined;
}
