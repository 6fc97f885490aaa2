import { UNKNOWN } from "../../../base/marks.ts";
import { diffEffects, patchEffects } from "../../../base/patch.ts";
import { byName } from "../../table.ts";
import { perhaps } from "../frame.ts";
import { recordChange } from "../record.ts";
import { runFind } from "./find.ts";
import { runParallel, runXargs } from "./repeaters.ts";
import type { Runner } from "./runner.ts";
import { invokeExpression, runCmd, startProcess } from "./windows.ts";

const runFd: Runner = (words, state, frame, invoke) => {
  const flag = words.findIndex((word) => /^(?:-x|--exec(?:-batch)?)$/i.test(word));
  if (flag >= 0) {
    invoke([...words.slice(flag + 1), UNKNOWN], state, { ...perhaps(frame), sweeping: true });
  }
  frame.printed.push(() => UNKNOWN);
};

/** Codex's own patch format. */
const applyPatch: Runner = ([patch], state, frame) => {
  for (const effect of patchEffects(patch ?? frame.input.text())) {
    recordChange(effect, state, frame);
  }
};

/** A unified diff, where it is in sight. */
const applyDiff: Runner = (words, state, frame) => {
  if (words.some((word) => /^--(?:check|dry-run|stat|cached)$/.test(word))) return;
  for (const effect of diffEffects(frame.input.text())) {
    recordChange({ ...effect, inPlace: true }, state, frame);
  }
};

/** By program, or by program and subcommand. */
export const RUNNERS = byName<Runner>([
  ["find gfind", runFind],
  ["fd fdfind", runFd],
  ["xargs gxargs", runXargs],
  ["parallel", runParallel],
  ["patch gpatch", applyDiff],
  ["apply_patch applypatch", applyPatch],
  ["cmd", runCmd],
  ["start-process", startProcess],
  ["invoke-expression", invokeExpression],
]).set("git apply", applyDiff);
