import { posix } from "node:path";
import {
  isGenerated,
  isLogFolder,
  kindOf,
  pathBelow,
  statsOf,
  upward,
} from "../../../src/base/index.ts";
import type { Repository } from "../../../src/saves/index.ts";
import { type Item, isPushed, MAX_FILES, readStashes } from "../../../src/saves/index.ts";
import { isWithin } from "../places.ts";
import type { Work } from "../survey.ts";
import { type Assessment, addLoss, type Severity, type Threat } from "./assessment.ts";
import { type Destroyed, mayBeUnstaged, severityFor } from "./severity.ts";

// From the files that a step reaches to what it would cost, given the steps before it.

const FROM_DISK: Destroyed = { disk: true, index: false };

/** A guess at an overwrite looks no further than this: a folder of data may hold millions of files. */
const MAX_GUESSED = 20_000;
/** A larger file may be a model or a data set that took hours to make. */
const MAX_OUTPUT_BYTES = 10 * 2 ** 20;

/** Notes the loss of a file, or of a folder with all that is in it. */
export function removePath(path: string, threat: Threat, assessment: Assessment): void {
  const { places, context } = assessment;
  const takesProject = isWithin(places.project, path);
  if (takesProject) assessment.refuse("project", threat.source);
  else if (kindOf(`${path}/.git`) && statsOf(path)?.isDirectory()) {
    if (isWithin(assessment.resolve(context.folder, true), path))
      assessment.refuse("hooks", threat.source);
    leaveDetachedHead(path, threat, assessment);
  }
  // The verdict is clear by then, and the rest may be a whole disk.
  const top = takesProject ? places.project : path;
  threaten(assessment.survey(top), threat, assessment, FROM_DISK, top);
  const holdsNoWork =
    isGenerated(posix.basename(path), { ignored: true }) || places.isTemporary(path);
  (holdsNoWork ? saveMoved : saveArrivals)(path, threat, assessment);
}

function leaveDetachedHead(root: string, threat: Threat, assessment: Assessment): void {
  const repository = assessment.places.repositoryAt(root);
  if (!repository?.main) return;
  const change = { ref: "HEAD", target: undefined, deletes: false };
  assessment.refChanges.push({ ...change, repository, threat: { ...threat, severity: "discard" } });
}

/** The work under a folder that passes a test, among the first so many files. */
export function* workUnder(
  folder: string,
  assessment: Assessment,
  passes: (work: Work) => boolean,
  atMost = Infinity,
): Iterable<Work> {
  let seen = 0;
  for (const work of assessment.survey(folder)) {
    if (++seen > atMost) return;
    if (passes(work)) yield work;
  }
}

/** The files under a folder that pass a test, for a step that only may reach them. */
export function workInDoubt(
  folder: string,
  assessment: Assessment,
  passes: (work: Work) => boolean,
  atMost = Infinity,
): Iterable<Work> {
  return workUnder(folder, assessment, (work) => work.state !== "history" && passes(work), atMost);
}

/** Saves the files that a step with an unknown path may mean. For a delete, all must fit. */
export function saveGuess(
  folder: string,
  threat: Threat,
  assessment: Assessment,
  // `> "$LOG"` is too common to copy secrets and data for.
  mayBeMeant = ({ state }: Work): boolean => state !== "ignored" && state !== "outside",
): void {
  const deletes = threat.severity !== "overwrite";
  const guess = {
    ...threat,
    severity: milder(threat.severity),
    optional: !deletes,
    onlyIfGone: deletes,
  };
  threaten(
    workInDoubt(folder, assessment, mayBeMeant, deletes ? Infinity : MAX_GUESSED),
    guess,
    assessment,
  );
  if (deletes) saveArrivals(folder, guess, assessment);
}

/** `whole` is a folder that goes with all that is in it. */
export function threaten(
  found: Iterable<Work>,
  threat: Threat,
  assessment: Assessment,
  takes = FROM_DISK,
  whole?: string,
): void {
  let room = MAX_FILES;
  const unpushed = new Set<Repository>();
  for (const work of found) {
    const { repository, state, path } = work;
    if (state === "history" && repository) {
      const isOwn = path === assessment.places.repositoryAt(assessment.places.project)?.commonDir;
      if (isOwn) assessment.refuse("project", threat.source);
      else if (!isPushed(repository)) unpushed.add(repository);
    }
    if (state === "history") continue;
    // A checkout that is deleted takes its index with it.
    const losesIndex = repository && whole !== undefined && isWithin(repository.root, whole);
    const isOutput = isLikelyOutput(work, assessment);
    if (isOutput && assessment.losses.size > MAX_FILES) continue;
    const had = assessment.losses.size;
    const own = isOutput ? { ...threat, severity: "overwrite" as const, optional: true } : threat;
    threatenFile(work, own, assessment, losesIndex ? { disk: true, index: true } : takes);
    if (!isOutput) room -= assessment.losses.size - had;
    // More could not be saved, and would not change the verdict.
    if (room < 0) break;
  }
  for (const { root } of unpushed) assessment.refuse("repository", threat.source, root);
}

/** An ignored log, or a small file in an ignored folder that this session made. It is saved if there is room. */
function isLikelyOutput({ path, state }: Work, assessment: Assessment): boolean {
  if (state !== "ignored") return false;
  const folder = posix.dirname(path);
  if (
    upward(folder).some(
      (each) => isLogFolder(each) && pathBelow(assessment.places.workingRoot, each),
    )
  )
    return true;
  const isSmall = (statsOf(path)?.size ?? 0) <= MAX_OUTPUT_BYTES;
  return (
    isSmall &&
    assessment.isNew(folder) &&
    assessment.isNew(path) &&
    assessment.authorOf(path) !== "person"
  );
}

function threatenFile(work: Work, threat: Threat, assessment: Assessment, takes: Destroyed): void {
  const { path, changed, staged, repository, state } = work;
  const usual = severityFor(work, threat, assessment, takes);
  if (!usual) return;
  // The user hears of the session's own files only if the checkpoints then find a loss.
  const isOwn = state !== "tracked" && (assessment.authorOf(path) ?? "person") !== "person";
  const severity = isOwn ? "overwrite" : usual;
  const loss = (item: Item, as = severity): void => {
    const { source, optional = false } = threat;
    addLoss(assessment, { item, source, severity: as, optional, state });
  };
  const file: Item = {
    kind: "file",
    path,
    ...(threat.onlyIfGone && { onlyIfGone: true }),
    ...((isOwn || isLikelyOutput(work, assessment)) && { isOwn: true }),
  };
  const exists = statsOf(path)?.isDirectory() === false;
  if (takes.disk && (changed || (staged && exists && takes.index))) loss(file);
  else if (takes.disk && staged && exists && mayBeUnstaged(threat, assessment)) {
    loss(file, milder(severity));
  }
  if (takes.index && staged && repository && (changed || !exists)) {
    loss({ kind: "staged", path, ...staged, repository });
  }
}

function milder(severity: Severity): Severity {
  return severity === "sweep" ? "discard" : severity;
}

/** Saves what earlier steps may have brought to a path: moved files, and popped stashes. */
export function saveArrivals(path: string, threat: Threat, assessment: Assessment): void {
  saveMoved(path, threat, assessment);
  for (const [repository, { popped }] of assessment.histories) {
    const { root } = repository;
    if (popped.length === 0 || !(isWithin(path, root) || isWithin(root, path))) continue;
    const reach = Math.max(...popped.map(stashNumber)) + popped.length;
    for (const { commit, message: name } of readStashes(repository).slice(0, reach)) {
      const item: Item = { kind: "stash", name, commit, repository, kept: [] };
      addLoss(assessment, {
        item,
        source: threat.source,
        severity: milder(threat.severity),
        optional: false,
      });
    }
  }
}

/** The place in the list that `stash@{2}` or `2` names. Any other name may be any stash. */
export function stashNumber(name: string): number {
  return Number(/^(?:(?:refs\/)?stash@\{)?(\d+)\}?$/.exec(name)?.[1] ?? Infinity);
}

/** Follows moves backwards, from a path to where its files are now. */
export function saveMoved(path: string, threat: Threat, assessment: Assessment): void {
  const origins = [path];
  for (const { from, to } of [...assessment.moves].reverse()) {
    const reached = origins.filter((each) => to && (isWithin(to, each) || isWithin(each, to)));
    const found = new Set(reached.map((each) => from + each.slice(to?.length)));
    origins.push(...[...found].filter((origin) => !origins.includes(origin)));
  }
  const doubt = { ...threat, severity: milder(threat.severity) };
  for (const origin of origins.slice(1)) threaten(assessment.survey(origin), doubt, assessment);
}
