import { startOf } from "../../src/api.ts";
import { UNKNOWN } from "../../src/base/index.ts";
import { type Analysis, analyse, type Run } from "../../src/shell/index.ts";
import { aliasOf, judgeGit } from "./git/index.ts";
import { judgeChange, judgeProgram } from "./losses/changes.ts";
import type { Scene } from "./losses/scene.ts";

const MAX_ALIAS_DEPTH = 8;

/** Goes through a line's steps in order, and notes in the scene what each would destroy. */
export function followLine(analysis: Analysis, scene: Scene, outer: Run[] = []): void {
  const { runs, changes, gaveUp } = analysis;
  for (const step of [...runs, ...changes].sort((a, b) => a.order - b.order)) {
    // A reason quotes an alias as it was typed.
    const source = outer[0]?.source ?? step.source;
    if (!("argv" in step)) {
      judgeChange({ ...step, source }, scene);
      continue;
    }
    const alias = outer.length < MAX_ALIAS_DEPTH ? aliasOf(step, scene) : undefined;
    if (alias) {
      const start = { ...startOf(scene.call, scene.context), cwd: alias.cwd };
      followLine(analyse(alias.text, start), scene, [...outer, step]);
    } else if (step.name === "git") judgeGit(step, source, scene);
    else judgeProgram(step, source, scene);
    scene.earlier.push(step);
  }
  // What was too deep or too large to follow may delete anything.
  for (const { source } of gaveUp.filter(({ cause }) => cause !== "syntax")) {
    judgeChange({ action: "write", path: UNKNOWN, order: 0, source }, scene);
  }
}
