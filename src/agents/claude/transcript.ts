import { isObject, type JsonObject, objectIn } from "../../base/json.ts";
import type { Progress } from "../agent.ts";

const INTERRUPTED = "[Request interrupted by user";
/** A slash command or a `!` command, which the client runs with no model. */
const LOCAL = /^<(?:command|local-command|bash)-/;

export function progressIn(entry: JsonObject): Progress | undefined {
  const { type, message, isMeta, isCompactSummary, isApiErrorMessage } = entry;
  if (type === "assistant") return isApiErrorMessage ? "idle" : "working";
  // The first is written when the user approves a call. The second is a form that we do not know.
  if (type === "call-started" || type === undefined) return "working";
  // Titles, snapshots and timings are also written while nothing goes on.
  if (type !== "user" || isMeta || isCompactSummary) return undefined;
  const texts = [isObject(message) ? message.content : []]
    .flat()
    .map((part) => String(isObject(part) ? part.text : part));
  if (texts.some((text) => text.startsWith(INTERRUPTED))) return "idle";
  return texts.some((text) => LOCAL.test(text)) ? undefined : "working";
}

export function tokensIn({ type, message, isSidechain }: JsonObject): { used: number } | undefined {
  const usage = objectIn(message, "usage");
  const counts = [
    usage.input_tokens,
    usage.cache_creation_input_tokens,
    usage.cache_read_input_tokens,
  ];
  const used = counts.reduce((sum: number, count) => sum + (Number(count) || 0), 0);
  return type === "assistant" && !isSidechain && used > 0 ? { used } : undefined;
}
