import { startOf } from "../../src/api.ts";
import { UNKNOWN } from "../../src/base/index.ts";
import type { Analysis, Run } from "../../src/shell/index.ts";
import { analyse } from "../../src/shell/index.ts";
import { aliasOf, judgeGit } from "./git/index.ts";
import type { Assessment } from "./losses/assessment.ts";
import { judgeChange, judgeProgram } from "./losses/changes.ts";
import { scriptOf } from "./scripts.ts";

const MAX_DEPTH = 8;

/** Goes through a line's steps in order, and notes in the assessment what each would destroy. */
export function followLine(
  text: string,
  analysis: Analysis,
  assessment: Assessment,
  outer: Run[] = [],
): void {
  const { runs, changes, gaveUp } = analysis;
  assessment.steps = {
    runs: [...assessment.steps.runs, ...runs],
    changes: [...assessment.steps.changes, ...changes],
  };
  assessment.mayRepeat ||= /\b(?:do|xargs|parallel)\s/.test(text);
  for (const step of [...runs, ...changes].sort((a, b) => a.order - b.order)) {
    // A reason quotes an alias or a script as it was typed.
    const source = outer[0]?.source ?? step.source;
    if (!("argv" in step)) {
      judgeChange(step, source, assessment);
      continue;
    }
    const inner =
      outer.length < MAX_DEPTH && (aliasOf(step, assessment) ?? scriptOf(step, assessment));
    if (inner) {
      const start = startOf(assessment.call, assessment.context);
      const env = { ...start.env, ...step.variables };
      const analysed = analyse(inner.text, { ...start, env, cwd: inner.cwd }, inner.dialect);
      followLine(inner.text, analysed, assessment, [...outer, step]);
    } else if (step.name === "git") judgeGit(step, source, assessment);
    else judgeProgram(step, source, assessment);
    assessment.earlier.push(step);
  }
  // What was too deep or too large to follow may delete anything.
  for (const { source } of gaveUp.filter(({ cause }) => cause !== "syntax")) {
    judgeChange({ action: "write", path: UNKNOWN, order: 0, source }, source, assessment);
  }
}
