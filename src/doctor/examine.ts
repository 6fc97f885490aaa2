import type { Repair, Severity } from "../checks/finding.ts";
import { type Position, positionIn } from "../documents/tree.ts";
import { shown } from "../settings/workspace.ts";
import type { Subject } from "./rule.ts";
import { RULES } from "./rules/index.ts";

export interface RuleFinding extends Position {
  rule: string;
  severity: Severity;
  file: string;
  message: string;
  fix: string;
  repair: Repair | undefined;
}

/** Runs every rule, and gives the findings in the order of files and lines. */
export async function examine(subject: Subject): Promise<RuleFinding[]> {
  const reported = await Promise.all(
    RULES.map(async (rule) =>
      (await rule.check(subject)).map(({ severity, at, message, fix, repair }): RuleFinding => {
        const file = shown(subject.workspace, at.file);
        return {
          rule: rule.name,
          severity,
          file,
          ...positionIn(at.text, at.offset),
          message,
          fix,
          repair,
        };
      }),
    ),
  );
  // One script may serve several hooks.
  const distinct = new Map(
    reported
      .flat()
      .map((finding) => [
        [finding.rule, finding.file, finding.line, finding.column, finding.message].join("\0"),
        finding,
      ]),
  );
  const byName = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return [...distinct.values()].sort(
    (a, b) => byName(a.file, b.file) || a.line - b.line || a.column - b.column,
  );
}
