import type { Stats } from "node:fs";
import { posix } from "node:path";
import { remembered } from "../../base/collections.ts";
import { isInside, kindOf, realDisk, statsOf } from "../../base/files.ts";
import { isCompiled, isGenerated, isGeneratedFolder, isLogFolder } from "../../base/generated.ts";
import { ignoredByFile } from "../../base/path-matcher.ts";
import { pathBelow } from "../../base/paths.ts";
import type { User } from "../../base/state-folder.ts";
import type { Opener, Repository } from "../git/repository.ts";
import { MAX_BYTES, repositoryFinder, whyGitFails } from "../git/repository.ts";
import { readStatus } from "../git/status.ts";
import { hasLog, JOURNAL } from "../sqlite.ts";

// Which files a checkpoint holds: the work that exists nowhere else, as far as the limits allow.

const MAX_FILE_BYTES = 10 * 2 ** 20;
const MAX_FILES = 5000;
const MAX_FROM_IGNORED_FOLDER = 500;
/** Precious files have no limit of their own, but must leave room in the store. */
const MAX_PRECIOUS_BYTES = 400 * 2 ** 20;
/** A folder of data may hold millions of files, and this is paid at every call. */
const MAX_VISITED = { ignored: 2000, untracked: 20_000 };
const MAX_REPOSITORIES = 20;

export interface Coverage extends User, Opener {
  /** A checkout's root, or a folder with no git. */
  root: string;
  /** The patterns of the `precious` option, as they are written. */
  precious: readonly string[];
  isPrecious(path: string, isFolder: boolean): boolean;
  isDisposable(path: string, isFolder: boolean): boolean;
  hasCheckpoints(worktree: string): boolean;
}

export type FileState = "tracked" | "untracked" | "ignored";
const RANKS: FileState[] = ["tracked", "untracked", "ignored"];

interface Found {
  path: string;
  state: FileState;
  stats: Stats;
  /** Of a database's write-ahead log. */
  log?: Stats;
}

export interface Survey {
  files: Found[];
  /** Versions that only an index holds. */
  staged: { path: string; blob: string; mode: string; repository: Repository }[];
  repositories: Repository[];
  /** The files and folders that are not covered, or not in full. */
  leftOut: string[];
}

/** All the work under the root or, with `only`, in these files. */
export function surveyWork(coverage: Coverage, only?: string[]): Survey {
  const { root, home, isDisposable } = coverage;
  const survey: Survey = { files: [], staged: [], repositories: [], leftOut: [] };
  const repositoryAt = repositoryFinder(coverage);
  const isInOutput = remembered(
    (folder): boolean =>
      pathBelow(root, folder) !== undefined &&
      (isGeneratedFolder(folder, { ignored: false }) || isInOutput(posix.dirname(folder))),
  );

  function addFile(path: string, state: FileState, into = survey.files): void {
    const stats = statsOf(path);
    if (!stats || !(stats.isFile() || stats.isSymbolicLink()) || isDisposable(path, false)) return;
    const isOutput =
      state !== "tracked" &&
      (isGenerated(posix.basename(path), { ignored: state === "ignored" }) ||
        isInOutput(posix.dirname(path)) ||
        (state === "ignored" && isCompiled(path, stats.mode)));
    if (!isOutput || coverage.isPrecious(path, false)) into.push({ path, state, stats });
  }

  /** False if git cannot read it. */
  function addRepository(repository: Repository, paths: string[]): boolean {
    const pathspecs = paths.map((path) => `:(literal)${pathBelow(repository.root, path) ?? "."}`);
    const entries = readStatus(repository, { cwd: repository.root, pathspecs, options: [] });
    if (!entries) return false;
    survey.repositories.push(repository);
    for (const { path, state, changed, staged } of entries) {
      const stats = statsOf(path);
      if (staged && (changed || !stats)) survey.staged.push({ path, ...staged, repository });
      if (state === "tracked" || state === "conflicted") {
        if (changed || staged) addFile(path, "tracked");
      } else if (only) {
        // An ignored folder stands for the files in it.
        for (const each of paths)
          if (isInside(each, path) && state !== "submodule") addFile(each, state);
      } else if (state === "submodule") addNested(path);
      else if (stats?.isDirectory()) addFolder(path, state);
      else addFile(path, state);
    }
    return true;
  }

  /** Whether the folder is a repository. A worktree with a session of its own is left to that. */
  function addNested(folder: string): boolean {
    const repository = kindOf(`${folder}/.git`) && repositoryAt(folder);
    if (!repository) return false;
    if (repository.main && coverage.hasCheckpoints(folder)) return true;
    const fits = survey.repositories.length < MAX_REPOSITORIES;
    if (!fits || !addRepository(repository, [folder])) survey.leftOut.push(folder);
    return true;
  }

  function addFolder(top: string, state: keyof typeof MAX_VISITED): void {
    const isIgnored = state === "ignored" ? () => true : ignoredByFile(top);
    const found: Found[] = [];
    const folders = [top];
    let visited = 0;
    for (const folder of folders) {
      const isWanted = holdsPrecious(coverage, folder);
      const ignored = isIgnored(folder, true);
      const isOutput =
        isInOutput(folder) ||
        (ignored && (isGeneratedFolder(folder, { ignored }) || isLogFolder(folder)));
      if (!isWanted && (isOutput || visited > MAX_VISITED[state] || isDisposable(folder, true)))
        continue;
      if (folder !== root && addNested(folder)) continue;
      for (const { name, isFolder } of realDisk.list(folder)) {
        const path = `${folder}/${name}`;
        if (name === ".git" || (++visited > MAX_VISITED[state] && !isWanted)) continue;
        if (isFolder) folders.push(path);
        else if (!isOutput || coverage.isPrecious(path, false))
          addFile(path, isIgnored(path, false) ? "ignored" : "untracked", found);
      }
    }
    const most = state === "ignored" ? MAX_FROM_IGNORED_FOLDER : MAX_FILES;
    const taken = found
      .sort(bySize)
      .filter(({ path }, at) => at < most || coverage.isPrecious(path, false));
    if (taken.length < found.length || visited > MAX_VISITED[state]) survey.leftOut.push(top);
    survey.files.push(...taken);
  }

  if (only) {
    for (const path of only) {
      const repository = repositoryAt(posix.dirname(path));
      if (!repository || !addRepository(repository, [path])) addFile(path, "untracked");
    }
  } else if (isInside(home, root)) survey.leftOut.push(root);
  else {
    const repository = repositoryAt(root);
    if (!repository) addFolder(root, "untracked");
    else if (!addRepository(repository, [root])) throw new Error(whyGitFails(repository, coverage));
  }
  return withinLimits({ ...survey, files: withLogsJoined(survey.files) }, coverage);
}

/** A database's copy holds its log too, so the log is no file of its own. */
function withLogsJoined(files: Found[]): Found[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  return files.filter(({ path, stats }) => {
    const database = path.endsWith("-wal") && byPath.get(path.replace(JOURNAL, ""));
    if (!database || !hasLog(database.path)) return true;
    database.log = stats;
    return false;
  });
}

function holdsPrecious({ root, precious, isPrecious }: Coverage, folder: string): boolean {
  const way = `${pathBelow(root, folder)}/`;
  return (
    isPrecious(folder, true) ||
    precious.some((pattern) => pattern.replace(/^\.?\//, "").startsWith(way))
  );
}

function bySize(a: Found, b: Found): number {
  return a.stats.size - b.stats.size;
}

function withinLimits(survey: Survey, { isPrecious }: Coverage): Survey {
  const room = { bytes: MAX_BYTES, files: MAX_FILES, precious: MAX_PRECIOUS_BYTES };
  const fits = ({ path, stats, log }: Found): boolean => {
    const size = Math.max(stats.size, log?.size ?? 0);
    if (isPrecious(path, false) && size <= room.precious) room.precious -= size;
    else if (size > Math.min(MAX_FILE_BYTES, room.bytes) || room.files === 0)
      survey.leftOut.push(path);
    else Object.assign(room, { bytes: room.bytes - size, files: room.files - 1 });
    return survey.leftOut.at(-1) !== path;
  };
  const ordered = survey.files.sort(
    (a, b) => RANKS.indexOf(a.state) - RANKS.indexOf(b.state) || bySize(a, b),
  );
  return { ...survey, files: ordered.filter(fits) };
}
