import { paused } from "../../install/not-running.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

export const recipePaused: Rule = {
  name: "recipe-paused",
  summary: "You have paused a recipe here",
  // A pause is personal and ends by itself, so it never fails a run.
  check: ({ workspace, installed }) =>
    paused(workspace, installed).flatMap(({ installed: [first], problem, fix }) =>
      first ? { severity: "info", at: atEntry(first), message: problem, fix } : [],
    ),
};
