import { decodeNames, isKnown, locate, statsOf, unquotedName } from "../../../src/base/index.ts";
import { linesOf, readStatus, type StatusEntry, whyGitFails } from "../../../src/saves/index.ts";
import { type Args, has } from "../../../src/shell/index.ts";
import type { Work } from "../survey.ts";
import type { Threat } from "./assessment.ts";
import { saveArrivals, threaten, workInDoubt } from "./files.ts";
import { type GitCall, inSubmodules, readArgs, settingOf } from "./git-call.ts";

// git itself says which files a pathspec matches, and which it would clean.

export interface Discard {
  /** With none, the whole tree. */
  pathspecs?: string[];
  /** The revision whose files are put in place, if not the index or HEAD. */
  from?: string | undefined;
  /** Whether it replaces files on the disk, as most do. */
  disk?: boolean;
  index?: boolean;
  /** The command leaves alone a file whose only changes are on the disk. */
  stagedOnly?: boolean;
  /** The command counts as naming every file, so they are saved and it passes. */
  named?: boolean;
  optional?: boolean;
  submodules?: boolean;
}

/** Notes what is lost when git puts another version in place of tracked files. */
export function discardFiles(call: GitCall, discard: Discard): void {
  const { assessment, repository, isPlaced } = call;
  const { pathspecs: given = [], disk = true, index = false, optional } = discard;
  if (!isPlaced && !discard.named && given.every((path) => /^[.:*/]*$/.test(path))) {
    assessment.refuse("unknown", call.threat.source);
    return;
  }
  const isClear = isPlaced && given.every(isKnown);
  const pathspecs = isClear ? given : [];
  const severity = discard.named || !isClear ? "discard" : "sweep";
  const named = pathspecs.map((pathspec) => pathNamedBy(pathspec, call));
  const threat: Threat = { ...call.threat, severity, named, optional };

  const entries = entriesOf(call, pathspecs);
  const tracked = entries.flatMap(({ state, ...entry }): Work | [] => {
    const isTaken =
      state === "tracked" ? entry.staged || !discard.stagedOnly : state === "conflicted";
    const isWork = isTaken && !entry.skipped && !assessment.places.isDisposable(entry.path, false);
    return isWork ? { ...entry, state: state as Work["state"], repository } : [];
  });
  threaten(tracked, threat, assessment, { disk, index });
  if (!disk) return;

  for (const path of overwrittenBy(discard, pathspecs, entries, call)) {
    threaten(assessment.survey(path), threat, assessment);
  }
  saveIfInDoubt(call, pathspecs, entries);
  if (!entries.some(({ state }) => state === "submodule")) return;
  const recurses = has(readArgs(call), "--recurse-submodules");
  if (discard.submodules || recurses || settingOf(call, "submodule.recurse") === "true") {
    for (const inner of inSubmodules(call, pathspecs)) {
      discardFiles(inner, { index: true, named: severity === "discard", submodules: true });
      if (call.subcommand === "rm") threaten(assessment.survey(inner.cwd), threat, assessment);
    }
  }
}

function pathNamedBy(pathspec: string, { cwd, repository, assessment }: GitCall): string {
  const [, magic = "", path = ""] = /^(:\([^)]*\)|:\/?:?)?(.*)$/s.exec(pathspec) ?? [];
  return assessment.resolve(locate(/\/|top/.test(magic) ? repository.root : cwd, path), false);
}

function pathspecOptions({ line }: GitCall): string[] {
  return line.options.options.map(([name]) => name).filter((name) => name.endsWith("-pathspecs"));
}

export function entriesOf(call: GitCall, pathspecs: string[]): StatusEntry[] {
  const { repository } = call;
  const cwd = pathspecs.length > 0 ? call.cwd : repository.root;
  const entries = readStatus(repository, { cwd, pathspecs, options: pathspecOptions(call) });
  if (entries) return entries;
  // git would refuse the same pathspecs in the command.
  if (pathspecs.length > 0 && entriesOf(call, [])) return [];
  throw new Error(whyGitFails(repository, call.assessment.context));
}

/** Untracked and ignored files that lie where the revision has a file. */
function overwrittenBy(
  { from, index }: Discard,
  pathspecs: string[],
  entries: StatusEntry[],
  call: GitCall,
): string[] {
  const { repository } = call;
  const strays = entries.filter(({ state }) => state === "untracked" || state === "ignored");
  if (strays.length === 0 || (!from && !index)) return [];
  // What `git rm --cached` left is both deleted and untracked.
  const listed = new Set(
    entries.filter(({ state }) => state === "tracked").map(({ path }) => path),
  );
  const unlisted = strays.map(({ path }) => path).filter((path) => listed.has(path));
  if (!from || from === "HEAD" || !isKnown(from) || from.startsWith("-")) return unlisted;

  const diff = "diff-tree -r -z --name-only --no-renames --diff-filter=A HEAD".split(" ");
  const cwd = pathspecs.length > 0 ? call.cwd : repository.root;
  const added = linesOf(repository.names([...diff, from, "--", ...pathspecs], { cwd }), "\0");
  const paths = added.map((path) => `${repository.root}/${path}`);
  return [...unlisted, ...paths.filter((path) => !listed.has(path) && statsOf(path))];
}

/** Saves the rest of the work under the pathspecs, if earlier steps may have put it in harm's way. */
export function saveIfInDoubt(call: GitCall, pathspecs: string[], known?: StatusEntry[]): void {
  const { assessment, repository } = call;
  const threat: Threat = { ...call.threat, severity: "discard" };
  saveArrivals(repository.root, threat, assessment);
  if (!assessment.indexChanged && !assessment.ignoresChanged) return;
  for (const { path, state } of known ?? entriesOf(call, pathspecs)) {
    if (state === "submodule" || (state === "ignored" && !assessment.ignoresChanged)) continue;
    threaten(
      workInDoubt(path, assessment, (work) => work.repository === repository),
      threat,
      assessment,
    );
  }
}

/** The paths that `git clean` would remove, by its own dry run. */
export function wouldClean(call: GitCall, { options, operands }: Args): string[] {
  const flags = options.flatMap(([name, value = ""]) => {
    if (/^-[dfxX]$/.test(name)) return name;
    if (/^-(?:e|-e.*)$/.test(name)) return isKnown(value) ? `--exclude=${value}` : [];
    return name.startsWith("--f") ? "-f" : [];
  });
  const args = [...pathspecOptions(call), "clean", "--dry-run", ...flags, "--", ...operands];
  return linesOf(call.repository.ask(args, { cwd: call.cwd })).flatMap((line) => {
    const [, path] = /^Would remove (.*)/.exec(line) ?? [];
    if (!path) return [];
    return call.assessment.resolve(
      `${call.cwd}/${decodeNames(unquotedName(path)).replace(/\/$/, "")}`,
      false,
    );
  });
}
