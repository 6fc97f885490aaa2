import type { JsonObject } from "../base/json.ts";
import type { EventSpec } from "../settings/vocabulary.ts";
import type { Moment } from "./events.ts";
import type { Answer, Wire } from "./wire.ts";

/** Stands in an answer for the text that the user's rule gives. */
export const RULE_TEXT = "__TEXT__";

/** What `hookkit new` needs to write a hook for one event in an agent's own terms. */
export interface StarterTerms {
  /** Which part of the templates in templates/starters fits the event. */
  section:
    | "deny"
    | "permission"
    | "feedback"
    | "prompt"
    | "stop"
    | "stop-by-marker"
    | "context"
    | "block"
    | "observe"
    | "silent";
  answer: JsonObject;
  /** The payload's field for the tool's name. */
  tool: string;
  /** The field for the tool's input, or nothing where the payload itself is the input. */
  input: string | undefined;
  /** The field that is set once a hook has blocked this stop. */
  repeated: string;
}

type Purpose = Pick<StarterTerms, "section" | "answer">;

/** The terms of Claude Code's protocol, with the answers that this agent's wire gives. */
export function usualTerms(wire: Wire, event: string, spec: EventSpec): StarterTerms {
  const fields = { tool: "tool_name", input: "tool_input", repeated: "stop_hook_active" };
  return { ...purposeOf(wire, event, spec), ...fields };
}

function purposeOf(wire: Wire, event: string, spec: EventSpec): Purpose {
  const { role, blocks, takesContext } = spec;
  const payload = { hook_event_name: event };
  const saying = (kind: keyof Answer, usual: Moment): JsonObject =>
    wire.reply({ [kind]: RULE_TEXT }, payload, wire.momentOf(payload) ?? usual).stdout ?? {};

  if (role === "before-tool") return { section: "deny", answer: saying("deny", "before") };
  if (role === "stop") return { section: "stop", answer: saying("keepGoing", "stop") };
  if (role === "permission") {
    const decision = { behavior: "deny", message: RULE_TEXT };
    return {
      section: "permission",
      answer: { hookSpecificOutput: { hookEventName: event, decision } },
    };
  }
  if (role === "prompt" && blocks)
    return { section: "prompt", answer: { decision: "block", reason: RULE_TEXT } };
  if (blocks) return { section: "block", answer: {} };
  if (!takesContext) return { section: "observe", answer: saying("notice", "waiting") };
  return {
    section: role === "after-tool" ? "feedback" : "context",
    answer: saying("tell", "after"),
  };
}
