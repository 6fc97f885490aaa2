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
import { mannerFor, mayBeUnstaged, type Takes } from "./manner.ts";
import { addStake, type Manner, type Scene, type Threat } from "./scene.ts";

// From the files that a step reaches to what it would cost, given the steps before it.

const FROM_DISK: Takes = { disk: true, index: false };

/** A guess at an overwrite looks no further than this: a folder of data may hold millions of files. */
const MAX_GUESSED = 20_000;
/** A larger file may be a model or a data set that took hours to make. */
const MAX_OUTPUT_BYTES = 10 * 2 ** 20;

/** Notes the loss of a file, or of a folder with all that is in it. */
export function removePath(path: string, threat: Threat, scene: Scene): void {
  const { places, context } = scene;
  const takesProject = isWithin(places.project, path);
  if (takesProject) scene.refuse("project", threat.source);
  else if (kindOf(`${path}/.git`) && statsOf(path)?.isDirectory()) {
    if (isWithin(scene.resolve(context.folder, true), path)) scene.refuse("hooks", threat.source);
    leaveDetachedHead(path, threat, scene);
  }
  // The verdict is clear by then, and the rest may be a whole disk.
  const top = takesProject ? places.project : path;
  putAtStake(scene.survey(top), threat, scene, FROM_DISK, top);
  const holdsNoWork =
    isGenerated(posix.basename(path), { ignored: true }) || places.isTemporary(path);
  (holdsNoWork ? saveMoved : saveArrivals)(path, threat, scene);
}

function leaveDetachedHead(root: string, threat: Threat, scene: Scene): void {
  const repository = scene.places.repositoryAt(root);
  if (!repository?.main) return;
  const change = { ref: "HEAD", target: undefined, deletes: false };
  scene.refChanges.push({ ...change, repository, threat: { ...threat, manner: "discard" } });
}

/** The work under a folder that passes a test, among the first so many files. */
export function* workUnder(
  folder: string,
  scene: Scene,
  passes: (work: Work) => boolean,
  atMost = Infinity,
): Iterable<Work> {
  let seen = 0;
  for (const work of scene.survey(folder)) {
    if (++seen > atMost) return;
    if (passes(work)) yield work;
  }
}

/** The files under a folder that pass a test, for a step that only may reach them. */
export function workInDoubt(
  folder: string,
  scene: Scene,
  passes: (work: Work) => boolean,
  atMost = Infinity,
): Iterable<Work> {
  return workUnder(folder, scene, (work) => work.state !== "history" && passes(work), atMost);
}

/** Saves the files that a step with an unknown path may mean. For a delete, all must fit. */
export function saveGuess(
  folder: string,
  threat: Threat,
  scene: Scene,
  // `> "$LOG"` is too common to copy secrets and data for.
  mayBeMeant = ({ state }: Work): boolean => state !== "ignored" && state !== "outside",
): void {
  const deletes = threat.manner !== "overwrite";
  const guess = {
    ...threat,
    manner: milder(threat.manner),
    optional: !deletes,
    onlyIfGone: deletes,
  };
  putAtStake(
    workInDoubt(folder, scene, mayBeMeant, deletes ? Infinity : MAX_GUESSED),
    guess,
    scene,
  );
  if (deletes) saveArrivals(folder, guess, scene);
}

/** `whole` is a folder that goes with all that is in it. */
export function putAtStake(
  found: Iterable<Work>,
  threat: Threat,
  scene: Scene,
  takes = FROM_DISK,
  whole?: string,
): void {
  let room = MAX_FILES;
  const unpushed = new Set<Repository>();
  for (const work of found) {
    const { repository, state, path } = work;
    if (state === "history" && repository) {
      const isOwn = path === scene.places.repositoryAt(scene.places.project)?.commonDir;
      if (isOwn) scene.refuse("project", threat.source);
      else if (!isPushed(repository)) unpushed.add(repository);
    }
    if (state === "history") continue;
    // A checkout that is deleted takes its index with it.
    const losesIndex = repository && whole !== undefined && isWithin(repository.root, whole);
    const isOutput = isLikelyOutput(work, scene);
    if (isOutput && scene.stakes.size > MAX_FILES) continue;
    const had = scene.stakes.size;
    const own = isOutput ? { ...threat, manner: "overwrite" as const, optional: true } : threat;
    stakeFile(work, own, scene, losesIndex ? { disk: true, index: true } : takes);
    if (!isOutput) room -= scene.stakes.size - had;
    // More could not be saved, and would not change the verdict.
    if (room < 0) break;
  }
  for (const { root } of unpushed) scene.refuse("repository", threat.source, root);
}

/** An ignored log, or a small file in an ignored folder that this session made. It is saved if there is room. */
function isLikelyOutput({ path, state }: Work, scene: Scene): boolean {
  if (state !== "ignored") return false;
  const folder = posix.dirname(path);
  if (upward(folder).some((each) => isLogFolder(each) && pathBelow(scene.places.workingRoot, each)))
    return true;
  const isSmall = (statsOf(path)?.size ?? 0) <= MAX_OUTPUT_BYTES;
  return isSmall && scene.isNew(folder) && scene.isNew(path) && scene.authorOf(path) !== "person";
}

function stakeFile(work: Work, threat: Threat, scene: Scene, takes: Takes): void {
  const { path, changed, staged, repository, state } = work;
  const usual = mannerFor(work, threat, scene, takes);
  if (!usual) return;
  // The user hears of the session's own files only if the checkpoints then find a loss.
  const isOwn = state !== "tracked" && (scene.authorOf(path) ?? "person") !== "person";
  const manner = isOwn ? "overwrite" : usual;
  const stake = (item: Item, as = manner): void => {
    const { source, optional = false } = threat;
    addStake(scene, { item, source, manner: as, optional, state });
  };
  const file: Item = {
    kind: "file",
    path,
    ...(threat.onlyIfGone && { onlyIfGone: true }),
    ...((isOwn || isLikelyOutput(work, scene)) && { isOwn: true }),
  };
  const exists = statsOf(path)?.isDirectory() === false;
  if (takes.disk && (changed || (staged && exists && takes.index))) stake(file);
  else if (takes.disk && staged && exists && mayBeUnstaged(threat, scene)) {
    stake(file, milder(manner));
  }
  if (takes.index && staged && repository && (changed || !exists)) {
    stake({ kind: "staged", path, ...staged, repository });
  }
}

function milder(manner: Manner): Manner {
  return manner === "sweep" ? "discard" : manner;
}

/** Saves what earlier steps may have brought to a path: moved files, and popped stashes. */
export function saveArrivals(path: string, threat: Threat, scene: Scene): void {
  saveMoved(path, threat, scene);
  for (const [repository, { popped }] of scene.pasts) {
    const { root } = repository;
    if (popped.length === 0 || !(isWithin(path, root) || isWithin(root, path))) continue;
    const reach = Math.max(...popped.map(stashNumber)) + popped.length;
    for (const { commit, message: name } of readStashes(repository).slice(0, reach)) {
      const item: Item = { kind: "stash", name, commit, repository, kept: [] };
      addStake(scene, {
        item,
        source: threat.source,
        manner: milder(threat.manner),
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
export function saveMoved(path: string, threat: Threat, scene: Scene): void {
  const origins = [path];
  for (const { from, to } of [...scene.moves].reverse()) {
    const reached = origins.filter((each) => to && (isWithin(to, each) || isWithin(each, to)));
    const found = new Set(reached.map((each) => from + each.slice(to?.length)));
    origins.push(...[...found].filter((origin) => !origins.includes(origin)));
  }
  const doubt = { ...threat, manner: milder(threat.manner) };
  for (const origin of origins.slice(1)) putAtStake(scene.survey(origin), doubt, scene);
}
