import { posix } from "node:path";
import { basesOf } from "../../../src/api.ts";
import {
  BELOW,
  bestGuess,
  isGenerated,
  isGeneratedFolder,
  isKnown,
  kindOf,
  locate,
  pathBelow,
  pathMatcher,
  statsOf,
  UNKNOWN,
  upward,
} from "../../../src/base/index.ts";
import type { Item } from "../../../src/saves/index.ts";
import {
  byName,
  type Change,
  has,
  optionValue,
  parseArgs,
  type Run,
} from "../../../src/shell/index.ts";
import { isWithin } from "../places.ts";
import type { Work } from "../survey.ts";
import { candidatesFor } from "./computed.ts";
import { putAtStake, removePath, saveGuess, saveMoved, workUnder } from "./files.ts";
import type { Scene, Threat } from "./scene.ts";
import { addStake } from "./scene.ts";

// Deletes and overwrites by any program but git.

const GAP = new RegExp(`[${UNKNOWN}${BELOW}]`);

/** `typed` is the command as the call has it, where the change is in a script or an alias. */
export function judgeChange(step: Change, typed: string, scene: Scene): void {
  const change = { ...step, source: typed === step.source ? typed : `${typed}: ${step.source}` };
  const { action, reach, run } = change;
  const isGitDelete = run?.name === "git" && action === "delete";
  if (change.superseded || change.append || change.ifAbsent || isGitDelete) return;
  if (change.path === UNKNOWN && isOfTempFile(change, scene)) return;
  const path = scene.resolve(bestGuess(change.path), action === "write");
  const from = change.copyOf && scene.resolve(bestGuess(change.copyOf), false);
  if (path.endsWith("/.gitignore")) scene.ignoresChanged = true;

  if (action === "move") scene.moves.push({ from: path });
  else if (action === "delete" && reach && couldBeAnywhere(change, path, scene)) {
    scene.refuse("unknown", change.source);
  } else if (GAP.test(path)) changeUnnamed(change, path, scene);
  else if (action === "delete") remove(change, path, scene);
  else overwrite(change, path, from, scene);

  if (!from) return;
  const move = scene.moves.at(-1);
  if (move?.from === from) move.to ??= path;
  if (!isWithin(path, from)) scene.shelters.push({ holds: (work) => isWithin(work.path, from) });
}

/** `t=$(mktemp); sort a > "$t"; rm "$t"` */
function isOfTempFile({ action, run, source }: Change, { earlier }: Scene): boolean {
  const holdsOne = (name: string): boolean => {
    const setters = earlier.filter(
      ({ output }) => "variable" in output && output.variable === name,
    );
    return setters.length > 0 && setters.every((setter) => setter.name === "mktemp");
  };
  const written = Array.from(source.matchAll(/(?:>|-o) ?"?\$\{?(\w+)/g), ([, name = ""]) => name);
  const names = action === "delete" ? (run?.expands ?? []) : written;
  // A command's output or a pipe could name other files too.
  return names.length > 0 && names.every(holdsOne) && !run?.items && !/\$\(|`/.test(source);
}

function threatOf({ run, source, action, reach }: Change): Threat {
  if (action !== "delete") return { run, source, manner: "overwrite" };
  // `find … | xargs rm` is as wide as `find -delete`.
  const isFound = run?.parent?.input.pipe?.writers.some(({ name }) => name === "find");
  return { run, source, manner: reach || isFound ? "sweep" : "discard" };
}

/** `/tmp/$NAME` could, but `/tmp/build-$$` could not, and a plain `rm` takes only files. */
function couldBeAnywhere(change: Change, path: string, scene: Scene): boolean {
  const isOneFile = change.reach === "some" && change.path === UNKNOWN && change.run?.name === "rm";
  if (isKnown(change.path) || isOneFile) return false;
  const [head = ""] = path.split(GAP);
  return change.path.includes("..") || !scene.places.startsScratchName(head);
}

function remove(change: Change, path: string, scene: Scene): void {
  const { reach, run } = change;
  const threat = threatOf(change);
  const isFolder = statsOf(path)?.isDirectory();
  if (isFolder && reach !== "all") {
    if (run?.name === "rsync" || run?.name === "robocopy") mirror(change, scene);
    return;
  }
  // `rm -rf notes.md` names its file, and `rm -rf *` does not.
  const isNamed = !isFolder && !run?.parent && isSpeltOut(change);
  removePath(path, isNamed ? { ...threat, manner: "discard" } : threat, scene);
  if (isNamed) saveNamedOutput(path, threat, scene);
}

function isSpeltOut({ path, source }: Change): boolean {
  return source.split(/[\s"'/>]/).includes(posix.basename(path));
}

/** A name such as `bin/` is no proof that a file in it is generated, so one that is named is saved. */
function saveNamedOutput(path: string, threat: Threat, scene: Scene): void {
  const { places } = scene;
  const isOutput = (ignored: boolean): boolean =>
    upward(path).some(
      (each) => pathBelow(places.workingRoot, each) && isGeneratedFolder(each, { ignored }),
    );
  if (!statsOf(path)?.isFile() || places.isDisposable(path, false)) return;
  if (!isOutput(true) || isOutput(false)) return;
  const isIgnored = places
    .repositoryAt(posix.dirname(path))
    ?.ask(["check-ignore", "--quiet", path]);
  if (isIgnored === undefined) return;
  const item: Item = { kind: "file", path };
  addStake(scene, { item, source: threat.source, manner: "overwrite", optional: true });
}

/** A mirror deletes what its source lacks, in the folder that the copy lands in. */
function mirror({ run, source }: Change, scene: Scene): void {
  for (const { path, copyOf, reach, run: copier } of scene.steps.changes) {
    if (copier !== run || !copyOf) continue;
    const top = scene.resolve(path.split(GAP)[0] ?? "", true);
    // With filters, or from another machine, it is not known which files go.
    const lacking = workUnder(top, scene, (work) =>
      work.state === "history" && !reach ? false : !kindOf(copyOf + work.path.slice(top.length)),
    );
    putAtStake(lacking, { run, source, manner: reach ? "sweep" : "discard" }, scene);
  }
}

function overwrite(change: Change, path: string, from: string | undefined, scene: Scene): void {
  // An edit in place keeps most of a file, so a copy of it is worth no denial.
  const threat = { ...threatOf(change), optional: change.inPlace };
  const isFolder = statsOf(path)?.isDirectory();
  if (from && !kindOf(from) && (isFolder || path.endsWith("*"))) {
    // An earlier step makes the source, so what is in it is not known.
    saveGuess(isFolder ? path : posix.dirname(path), threat, scene);
  } else if (!isFolder) {
    removePath(path, threat, scene);
    const isLog = isGenerated(posix.basename(path), { ignored: true });
    if (!isLog && isSpeltOut(change)) saveNamedOutput(path, threat, scene);
  } else if (from) {
    const twinOf = (file: string): string => from + file.slice(path.length);
    const replaced = workUnder(
      path,
      scene,
      (work) => work.state !== "history" && kindOf(twinOf(work.path)) === "file",
    );
    putAtStake(replaced, threat, scene);
  }
}

/** A path with a gap in it may be any file whose path starts and ends as it does. */
function changeUnnamed(change: Change, path: string, scene: Scene): void {
  const pieces = path.replace(/\/$/, "").split(GAP);
  const [head = ""] = pieces;
  const [tail = ""] = (pieces.at(-1) ?? "").split(/[*?\]]/).slice(-1);
  if (scene.places.startsScratchName(head)) return;
  const folder = head ? posix.dirname(`${head}x`) : scene.places.workingRoot;
  const fits = (file: string): boolean => file.startsWith(head) && `${file}/`.includes(`${tail}/`);
  const threat = threatOf(change);
  if (change.action === "delete" && !head) {
    const { paths, ignoredToo } = candidatesFor(change, scene);
    // With an ending of its own, the path is not one of the names that were listed.
    const meant = tail
      ? paths.map((each) => (kindOf(each) === "file" ? posix.dirname(each) : each))
      : paths;
    const mayBeMeant = (work: Work): boolean =>
      (ignoredToo || work.state !== "ignored") && (!tail || fits(work.path));
    for (const each of new Set(meant)) saveGuess(each, threat, scene, mayBeMeant);
    return;
  }
  if (path.includes(UNKNOWN) || threat.manner !== "sweep") {
    saveGuess(
      folder,
      threat,
      scene,
      tail || change.action === "delete" ? (work) => fits(work.path) : undefined,
    );
    if (change.action === "replace") saveRenamed(change, path, scene);
    return;
  }
  const mayMatch = roughSearch(change.run, folder, scene);
  const taken = workUnder(folder, scene, (work) => fits(work.path) && mayMatch(work));
  putAtStake(taken, { ...threat, manner: tail ? "sweep" : "discard" }, scene);
}

/** Renames onto one computed name may all land on the same file. */
function saveRenamed(change: Change, path: string, scene: Scene): void {
  const threat = threatOf(change);
  saveMoved(path, threat, scene);
  if (!scene.mayRepeat || isKnown(change.copyOf ?? "")) return;
  for (const each of candidatesFor(change, scene).paths) saveGuess(each, threat, scene);
}

/** What a `find` may match when its matches are not all known: it tests age or size, or is too large. */
function roughSearch(run: Run | undefined, root: string, scene: Scene): (work: Work) => boolean {
  const words = [run, run?.parent].find((each) => each?.name === "find")?.argv ?? [];
  const valuesOf = (test: RegExp): string[] =>
    words.filter((_, at) => test.test(words[at - 1] ?? ""));
  const names = valuesOf(/^-i?name$/);
  const branches = words.filter((word) => word === "-o" || word === "-or").length + 1;
  const negates = words.some((word) => /^(?:!|-not|-prune)$/.test(word));
  if (!negates && names.length >= branches) {
    const matches = pathMatcher(names, { ...basesOf(scene.context), root }, { ignoreCase: true });
    return ({ path }) => matches(path, false);
  }
  const takesNoContent = words.includes("-empty") || valuesOf(/^-x?type$/).includes("l");
  if (takesNoContent && !negates && branches === 1) return () => false;
  const isPicky = takesNoContent || valuesOf(/^-i?(?:name|path|regex)$/).length > 0;
  return ({ state }) => state !== "history" || !isPicky;
}

type FolderOption = (words: string[]) => string | undefined;

const tar: FolderOption = ([first = "", ...rest]) =>
  /^-?[a-z]*x/i.test(first) || [first, ...rest].some((word) => /^-(?:x|-ex)/.test(word))
    ? "-C --directory"
    : undefined;

/** Programs that overwrite files which the line does not name, and their options for the folder. */
const BLIND_WRITERS = byName<FolderOption>([
  ["tar gtar bsdtar", tar],
  ["unzip", () => "-d"],
  ["patch", (words) => (has(parseArgs(words), "-R --reverse") ? "-d --directory" : undefined)],
]);

export function judgeProgram(run: Run, source: string, scene: Scene): void {
  const words = run.argv.slice(1);
  const option = BLIND_WRITERS.get(run.name)?.(words);
  if (!option) return;
  const folder = locate(run.cwd, optionValue(parseArgs(words, { valued: option }), option) ?? ".");
  saveGuess(scene.resolve(folder, true), { run, source, manner: "overwrite" }, scene);
}
