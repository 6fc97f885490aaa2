import { locate } from "../../../src/base/index.ts";
import { endingBefore, has, parseArgs, type Run, readGit } from "../../../src/shell/index.ts";
import { isWithin } from "../places.ts";
import type { Work } from "../survey.ts";
import type { Assessment, Severity, Threat } from "./assessment.ts";

// How the other steps of a line bear on the loss of one file.

/** Which versions of a file a step destroys. */
export interface Destroyed {
  disk: boolean;
  index: boolean;
}

/** Nothing if the work is certainly safe by then. */
export function severityFor(
  work: Work,
  threat: Threat,
  assessment: Assessment,
  takes: Destroyed,
): Severity | undefined {
  const { run, severity, named } = threat;
  const backups = assessment.backups.filter(
    ({ holds, inIndex }) => !(inIndex && takes.index) && holds(work),
  );
  if (backups.some(({ after }) => run && after && endingBefore(run, after) === "success")) {
    return undefined;
  }
  if (severity !== "sweep") return severity;
  const isSpared =
    backups.length > 0 ||
    work.state === "conflicted" ||
    work.state === "internal" ||
    named?.includes(work.path) ||
    (work.state !== "tracked" && assessment.isNew(work.path)) ||
    (assessment.authorOf(work.path) ?? "person") !== "person" ||
    assessment.earlier.some((earlier) => mayProtect(earlier, work, run, assessment));
  return isSpared ? "discard" : "sweep";
}

const ARCHIVERS = ["tar", "gtar", "zip", "7z"];

/** Whether an earlier run packs this work up, or lets the threat run only if there is none. */
function mayProtect(
  earlier: Run,
  work: Work,
  run: Run | undefined,
  assessment: Assessment,
): boolean {
  if (ARCHIVERS.includes(earlier.name)) {
    const packed = earlier.argv.map((word) => assessment.resolve(locate(earlier.cwd, word), false));
    return packed.some((path) => isWithin(work.path, path));
  }
  const line = readGit(earlier);
  if (!line || !run) return false;
  const isTested = earlier.output.to === "capture" || earlier.output.to === "pipe";
  if (line.subcommand === "status")
    return isTested && !run.certain && /-s|--porc/.test(earlier.source);
  if (!line.subcommand.startsWith("diff") || work.state !== "tracked") return false;
  const isTest = has(parseArgs(line.args), "--quiet --exit-code");
  return isTest ? endingBefore(run, earlier) === "success" : earlier.output.to === "file";
}

/** `rm -r docs && git add -A` loses a staged file too. */
export function mayBeUnstaged({ run, source }: Threat, assessment: Assessment): boolean {
  const restages = (other: Run): boolean => {
    const subcommand = readGit(other)?.subcommand ?? "";
    if (other === run || other.source === source) return subcommand === "mv";
    return /^(?:add|commit|rm|reset|restore|stash)$/.test(subcommand);
  };
  return assessment.indexChanged || assessment.steps.runs.some(restages);
}
