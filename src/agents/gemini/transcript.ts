import type { JsonObject } from "../../base/json.ts";
import type { Progress } from "../agent.ts";

/** A tool's result is a message from the user. Other lines only update the file's own fields. */
export function progressIn({ type }: JsonObject): Progress | undefined {
  return type === "user" || type === "gemini" ? "working" : undefined;
}
