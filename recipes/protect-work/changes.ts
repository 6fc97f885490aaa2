import { posix } from "node:path";
import { BELOW, bestGuess, isKnown, kindOf, pathBelow, UNKNOWN } from "../../src/runtime/index.ts";
import {
  isWithin,
  putAtStake,
  removePath,
  type Scene,
  type Threat,
  workUnder,
} from "../../src/runtime/work/index.ts";
import type { Change } from "../../src/shell/index.ts";

// Deletes and overwrites by any program but git.

const GAP = new RegExp(`[${UNKNOWN}${BELOW}]`);

export function judgeChange(change: Change, scene: Scene): void {
  const { action, reach, run } = change;
  const isGits = run?.name === "git" && action === "delete";
  if (change.superseded || change.append || change.ifAbsent || isGits) return;
  const path = scene.resolve(bestGuess(change.path), action === "write");
  const from = change.copyOf && scene.resolve(bestGuess(change.copyOf), false);
  if (path.endsWith("/.gitignore")) scene.ignoresChanged = true;

  if (action === "move") scene.moves.push({ from: path });
  else if (action === "delete" && reach && isUnplaced(change, path, scene)) {
    scene.refuse("unknown", change.source);
  } else if (GAP.test(path)) changeUnnamed(change, path, scene);
  else if (action === "delete") remove(change, path, scene);
  else overwrite(change, path, from, scene);
  if (from) noteCopy(from, path, scene);
}

function threatOf({ run, source, action, reach }: Change): Threat {
  if (action !== "delete") return { run, source, manner: "overwrite" };
  // `find … | xargs rm` is as wide as `find -delete`.
  const isFound = run?.parent?.input.pipe?.writers.some(({ name }) => name === "find");
  return { run, source, manner: reach || isFound ? "sweep" : "discard" };
}

/** Whether a recursive delete could be anywhere. `/tmp/build-$$` is not, but `/tmp/$NAME` is. */
function isUnplaced(change: Change, path: string, scene: Scene): boolean {
  if (isKnown(change.path) || (change.reach === "some" && change.run?.name === "rm")) return false;
  const [head = ""] = path.split(GAP);
  return change.path.includes("..") || !scene.places.startsScratchName(head);
}

function remove(change: Change, path: string, scene: Scene): void {
  const { reach, run, source } = change;
  const threat = threatOf(change);
  const isFolder = scene.context.lookup(path) === true && kindOf(path) === "folder";
  if (!isFolder) {
    // `rm -rf notes.md` names its file, and `rm -rf *` does not.
    const isNamed = reach === "all" && source.includes(posix.basename(path)) && !run?.parent;
    removePath(path, isNamed && kindOf(path) ? { ...threat, manner: "discard" } : threat, scene);
  } else if (reach === "all") removePath(path, threat, scene);
  else if (run?.name === "rsync" || run?.name === "robocopy") mirror(change, path, scene);
}

/** A mirror deletes what its source lacks, in the folder that the copy lands in. */
function mirror({ run, source }: Change, path: string, scene: Scene): void {
  const copies = scene.context.analysis.changes.filter((each) => each.run === run && each.copyOf);
  for (const { path: landing, copyOf = "", reach } of copies) {
    const top = scene.resolve(GAP.test(landing) ? path : landing, true);
    // With filters, it is not known which files go.
    const threat: Threat = { run, source, manner: reach ? "sweep" : "discard" };
    const lacking = (file: string): boolean => !kindOf(copyOf + file.slice(top.length));
    const isSpared = (file: string): boolean => !reach && file.endsWith("/.git");
    const work = workUnder(top, scene, (file) => lacking(file) && !isSpared(file));
    putAtStake(work, threat, scene);
  }
}

function overwrite(change: Change, path: string, from: string | undefined, scene: Scene): void {
  // An edit in place keeps most of a file, so a copy of it is worth no denial.
  const threat = { ...threatOf(change), optional: change.inPlace };
  if (kindOf(path) !== "folder" || scene.context.lookup(path) !== true) {
    removePath(path, threat, scene);
  } else if (from) {
    const isReplaced = (file: string): boolean => kindOf(from + file.slice(path.length)) === "file";
    putAtStake(workUnder(path, scene, isReplaced), threat, scene);
  }
}

/** A path with a gap in it may be any file whose path starts and ends as it does. */
function changeUnnamed(change: Change, path: string, scene: Scene): void {
  const pieces = path.split(GAP);
  const [head = "", tail = ""] = [
    pieces[0],
    pieces
      .at(-1)
      ?.split(/[*?\]]/)
      .at(-1),
  ];
  if (scene.places.startsScratchName(head)) return;
  const folder =
    head === "" ? scene.resolve(scene.context.root(), true) : posix.dirname(`${head}x`);
  const fits = (file: string): boolean => file.startsWith(head) && `${file}/`.includes(`${tail}/`);

  const threat = threatOf(change);
  if (path.includes(UNKNOWN) || threat.manner !== "sweep") {
    const manner = threat.manner === "overwrite" ? "overwrite" : "discard";
    // `> "$LOG"` is too common to copy secrets and data for.
    const sparesIgnored = manner === "overwrite" && head + tail === "";
    const guess = { ...threat, manner, optional: true, sparesIgnored } as const;
    putAtStake(workUnder(folder, scene, fits, { atMost: 20_000 }), guess, scene);
  } else {
    // A search by age or size, or one too large to follow. One by name takes no git data.
    const byName = /\s-i?(?:name|path|regex)\s/.test(change.source);
    const taken = (file: string): boolean => fits(file) && !(byName && file.endsWith("/.git"));
    const manner = tail === "" ? "discard" : "sweep";
    putAtStake(workUnder(folder, scene, taken), { ...threat, manner }, scene);
  }
}

function noteCopy(from: string, to: string, scene: Scene): void {
  const move = scene.moves.find((each) => each.from === from && each.to === undefined);
  if (move) move.to = to;
  if (!pathBelow(from, to)) scene.shelters.push({ holds: ({ path }) => isWithin(path, from) });
}
