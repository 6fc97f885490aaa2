import { isObject, type JsonObject } from "../base/json.ts";
import { baseName } from "../base/paths.ts";
import { textIfAny } from "./payload.ts";

/** What matters of a call to the person who is asked about it. */
type Asked =
  | { kind: "shell"; command: string }
  | { kind: "edit"; edits: { path: string }[] }
  | { kind: "read" | "search"; path: string }
  | { kind: "other" };

/** What an agent is asking the user, when it stops at a tool call. */
export function requestFor(call: Asked, tool: string, input: JsonObject): string {
  const [first] = [input.questions].flat();
  const question = isObject(first) ? textIfAny(first.question) : undefined;
  if (question) return question;
  switch (call.kind) {
    case "shell":
      return `Permission to run ${call.command}`;
    case "edit":
      return `Permission to edit ${call.edits.map(({ path }) => baseName(path)).join(", ")}`;
    case "other":
      return "plan" in input ? "Approval of its plan" : `Permission to use ${tool}`;
    default:
      return `Permission to ${call.kind} ${call.path}`;
  }
}
