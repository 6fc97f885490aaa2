import { type Cost, FAULT_RULES, type Fault } from "../../settings/source.ts";
import { editRepair, inSource, type Severity } from "../finding.ts";
import type { Rule } from "../rule.ts";

// Reading the settings already finds these, since `add`, `list` and `test` must know them too.

const SUMMARIES: Record<Fault["rule"], string> = {
  "unreadable-file": "A settings file cannot be read",
  "syntax-error": "A settings file is not valid JSON, TOML or YAML",
  "json-comment": "A JSON settings file has a comment",
  "trailing-comma": "A JSON settings file has a trailing comma",
  "byte-order-mark": "A settings file starts with a byte order mark that the agent cannot take",
  "duplicate-key": "An object has the same key twice",
  "wrong-type": "A setting has the wrong type or value",
  "event-outside-hooks": "An event is not inside the top-level hooks object",
  "unknown-event": "An event is misspelled, unknown, or another agent's",
  "unknown-key": "A key is misspelled, unknown, misplaced, or another agent's",
  "missing-field": "A group or a handler lacks a required field",
  "unsupported-handler": "The agent does not run this type of handler here",
};

const SEVERITIES: Record<Cost, Severity> = {
  "drops-file": "error",
  "never-runs": "error",
  suspect: "warning",
  none: "info",
};

export const loadFaults: Rule[] = FAULT_RULES.map((name) => ({
  name,
  summary: SUMMARIES[name],
  check: ({ sources }) =>
    sources.flatMap((source) =>
      source.faults
        .filter(({ rule }) => rule === name)
        .map(({ effect, offset, message, fix, repair }) => {
          const { title } = source.agent;
          const skips =
            name === "wrong-type" || name === "missing-field" ? `, so ${title} skips it` : "";
          const cost = {
            "drops-file": `, so ${title} drops the whole file`,
            "never-runs": skips,
            suspect: "",
            none: "",
          }[effect];
          return {
            severity: SEVERITIES[effect],
            at: inSource(source, offset),
            message: message + cost,
            fix,
            repair: editRepair(source, repair),
          };
        }),
    ),
}));
