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
import type { Assessment, Threat } from "./assessment.ts";
import { addLoss } from "./assessment.ts";
import { candidatesFor } from "./computed.ts";
import { removePath, saveGuess, saveMoved, threaten, workInDoubt, workUnder } from "./files.ts";

// Deletes and overwrites by any program but git.

const GAP = new RegExp(`[${UNKNOWN}${BELOW}]`);

/** `typed` is the command as the call has it, where the change is in a script or an alias. */
export function judgeChange(step: Change, typed: string, assessment: Assessment): void {
  const change = { ...step, source: typed === step.source ? typed : `${typed}: ${step.source}` };
  const { action, reach, run } = change;
  const isGitDelete = run?.name === "git" && action === "delete";
  if (change.superseded || change.append || change.ifAbsent || isGitDelete) return;
  if (change.path === UNKNOWN && isOfTempFile(change, assessment)) return;
  const path = assessment.resolve(bestGuess(change.path), action === "write");
  const from = change.copyOf && assessment.resolve(bestGuess(change.copyOf), false);
  if (path.endsWith("/.gitignore")) assessment.ignoresChanged = true;

  if (action === "move") assessment.moves.push({ from: path });
  else if (action === "delete" && reach && couldBeAnywhere(change, path, assessment)) {
    assessment.refuse("unknown", change.source);
  } else if (GAP.test(path)) changeUnnamed(change, path, assessment);
  else if (action === "delete") remove(change, path, assessment);
  else overwrite(change, path, from, assessment);

  if (!from) return;
  const move = assessment.moves.at(-1);
  if (move?.from === from) move.to ??= path;
  if (!isWithin(path, from))
    assessment.backups.push({ holds: (work) => isWithin(work.path, from) });
}

/** `t=$(mktemp); sort a > "$t"; rm "$t"` */
function isOfTempFile({ action, run, source }: Change, { earlier }: Assessment): boolean {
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
  if (action !== "delete") return { run, source, severity: "overwrite" };
  // `find … | xargs rm` is as wide as `find -delete`.
  const isFound = run?.parent?.input.pipe?.writers.some(({ name }) => name === "find");
  return { run, source, severity: reach || isFound ? "sweep" : "discard" };
}

/** `/tmp/$NAME` could, but `/tmp/build-$$` could not, and a plain `rm` takes only files. */
function couldBeAnywhere(change: Change, path: string, assessment: Assessment): boolean {
  const isOneFile = change.reach === "some" && change.path === UNKNOWN && change.run?.name === "rm";
  if (isKnown(change.path) || isOneFile) return false;
  const [head = ""] = path.split(GAP);
  return change.path.includes("..") || !assessment.places.startsScratchName(head);
}

function remove(change: Change, path: string, assessment: Assessment): void {
  const { reach, run } = change;
  const threat = threatOf(change);
  const isFolder = statsOf(path)?.isDirectory();
  if (isFolder && reach !== "all") {
    if (run?.name === "rsync" || run?.name === "robocopy") mirror(change, assessment);
    return;
  }
  // `rm -rf notes.md` names its file, and `rm -rf *` does not.
  const isNamed = !isFolder && !run?.parent && isSpeltOut(change);
  removePath(path, isNamed ? { ...threat, severity: "discard" } : threat, assessment);
  if (isNamed) saveNamedOutput(path, threat, assessment);
}

function isSpeltOut({ path, source }: Change): boolean {
  return source.split(/[\s"'/>]/).includes(posix.basename(path));
}

/** A name such as `bin/` is no proof that a file in it is generated, so one that is named is saved. */
function saveNamedOutput(path: string, threat: Threat, assessment: Assessment): void {
  const { places } = assessment;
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
  addLoss(assessment, { item, source: threat.source, severity: "overwrite", optional: true });
}

/** A mirror deletes what its source lacks, in the folder that the copy lands in. */
function mirror({ run, source }: Change, assessment: Assessment): void {
  for (const { path, copyOf, reach, run: copier } of assessment.steps.changes) {
    if (copier !== run || !copyOf) continue;
    const top = assessment.resolve(path.split(GAP)[0] ?? "", true);
    // With filters, or from another machine, it is not known which files go.
    const lacking = workUnder(top, assessment, (work) =>
      work.state === "history" && !reach ? false : !kindOf(copyOf + work.path.slice(top.length)),
    );
    threaten(lacking, { run, source, severity: reach ? "sweep" : "discard" }, assessment);
  }
}

function overwrite(
  change: Change,
  path: string,
  from: string | undefined,
  assessment: Assessment,
): void {
  // An edit in place keeps most of a file, so a copy of it is worth no denial.
  const threat = { ...threatOf(change), optional: change.inPlace };
  const isFolder = statsOf(path)?.isDirectory();
  if (from && !kindOf(from) && (isFolder || path.endsWith("*"))) {
    // An earlier step makes the source, so what is in it is not known.
    saveGuess(isFolder ? path : posix.dirname(path), threat, assessment);
  } else if (!isFolder) {
    removePath(path, threat, assessment);
    const isLog = isGenerated(posix.basename(path), { ignored: true });
    if (!isLog && isSpeltOut(change)) saveNamedOutput(path, threat, assessment);
  } else if (from) {
    const twinOf = (file: string): string => from + file.slice(path.length);
    const replaced = workUnder(
      path,
      assessment,
      (work) => work.state !== "history" && kindOf(twinOf(work.path)) === "file",
    );
    threaten(replaced, threat, assessment);
  }
}

/** A path with a gap in it may be any file whose path starts and ends as it does. */
function changeUnnamed(change: Change, path: string, assessment: Assessment): void {
  const pieces = path.replace(/\/$/, "").split(GAP);
  const [head = ""] = pieces;
  const [tail = ""] = (pieces.at(-1) ?? "").split(/[*?\]]/).slice(-1);
  if (assessment.places.startsScratchName(head)) return;
  const folder = head ? posix.dirname(`${head}x`) : assessment.places.workingRoot;
  const fits = (file: string): boolean => file.startsWith(head) && `${file}/`.includes(`${tail}/`);
  const threat = threatOf(change);
  if (change.action === "delete" && !head) {
    const { paths, ignoredToo } = candidatesFor(change, assessment);
    // With an ending of its own, the path is not one of the names that were listed.
    const meant = tail
      ? paths.map((each) => (kindOf(each) === "file" ? posix.dirname(each) : each))
      : paths;
    const mayBeMeant = (work: Work): boolean =>
      (ignoredToo || work.state !== "ignored") && (!tail || fits(work.path));
    for (const each of new Set(meant)) saveGuess(each, threat, assessment, mayBeMeant);
    return;
  }
  if (change.path === UNKNOWN && !change.inPlace) saveListed(change, assessment);
  if (path.includes(UNKNOWN) || threat.severity !== "sweep") {
    saveGuess(
      folder,
      threat,
      assessment,
      tail || change.action === "delete" ? (work) => fits(work.path) : undefined,
    );
    if (change.action === "replace") saveRenamed(change, path, assessment);
    return;
  }
  const mayMatch = roughSearch(change.run, folder, assessment);
  const taken = workUnder(folder, assessment, (work) => fits(work.path) && mayMatch(work));
  threaten(taken, { ...threat, severity: tail ? "sweep" : "discard" }, assessment);
}

/** `cp new "$(ls -t *.ckpt | head -1)"` overwrites one of those files, so all of them must be saved. */
function saveListed(change: Change, assessment: Assessment): void {
  const { paths, ignoredToo, isSure } = candidatesFor(change, assessment);
  const mayBeMeant = ({ state }: Work): boolean => ignoredToo || state !== "ignored";
  for (const path of isSure ? paths : []) {
    if (kindOf(path) === "file") removePath(path, threatOf(change), assessment);
    else threaten(workInDoubt(path, assessment, mayBeMeant), threatOf(change), assessment);
  }
}

/** Renames onto one computed name may all land on the same file. */
function saveRenamed(change: Change, path: string, assessment: Assessment): void {
  const threat = threatOf(change);
  saveMoved(path, threat, assessment);
  if (!assessment.mayRepeat || isKnown(change.copyOf ?? "")) return;
  for (const each of candidatesFor(change, assessment).paths) saveGuess(each, threat, assessment);
}

/** What a `find` may match when its matches are not all known: it tests age or size, or is too large. */
function roughSearch(
  run: Run | undefined,
  root: string,
  assessment: Assessment,
): (work: Work) => boolean {
  const words = [run, run?.parent].find((each) => each?.name === "find")?.argv ?? [];
  const valuesOf = (test: RegExp): string[] =>
    words.filter((_, at) => test.test(words[at - 1] ?? ""));
  const names = valuesOf(/^-i?name$/);
  const branches = words.filter((word) => word === "-o" || word === "-or").length + 1;
  const negates = words.some((word) => /^(?:!|-not|-prune)$/.test(word));
  if (!negates && names.length >= branches) {
    const matches = pathMatcher(
      names,
      { ...basesOf(assessment.context), root },
      { ignoreCase: true },
    );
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

export function judgeProgram(run: Run, source: string, assessment: Assessment): void {
  const words = run.argv.slice(1);
  const option = BLIND_WRITERS.get(run.name)?.(words);
  if (!option) return;
  const folder = locate(run.cwd, optionValue(parseArgs(words, { valued: option }), option) ?? ".");
  saveGuess(assessment.resolve(folder, true), { run, source, severity: "overwrite" }, assessment);
}
