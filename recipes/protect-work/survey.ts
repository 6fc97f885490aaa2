import { posix } from "node:path";
import {
  append,
  foldCase,
  ignoredByFile,
  isGenerated,
  isGeneratedFolder,
  isLink,
  kindOf,
  once,
  pathBelow,
  realDisk,
  realPath,
  remembered,
  statsOf,
  upward,
} from "../../src/base/index.ts";
import type { Repository, StatusEntry } from "../../src/saves/index.ts";
import { hashAt, hasUnpushedBranch, readStatus } from "../../src/saves/index.ts";
import type { Places } from "./places.ts";
import { isWithin } from "./places.ts";

// Finds the work at or under a path: files whose content no commit holds, and repositories.

/** A file whose content no commit holds, or a repository's git data. */
export interface Work extends Omit<StatusEntry, "state"> {
  /** `history` is git's data as a whole, and `internal` a file in it that history does not need. */
  state: Exclude<StatusEntry["state"], "submodule"> | "outside" | "history" | "internal";
  /** Nothing outside any repository that git can read. */
  repository: Repository | undefined;
}

/** Finds the work at or under a path, only as far as it is asked for more. */
export type Survey = (path: string) => Iterable<Work>;

/** Without these a repository's history is gone. The rest of .git is ordinary files. */
const VITAL = /^(?:objects|refs|reftable|packed-refs|logs|HEAD|modules)(?:\/|$)/;

/** How many folders of generated output are searched for a repository, nearest first. */
const MAX_SEARCHED = 2000;

export function surveyOf(places: Places): Survey {
  const entriesAt = statusCache();
  const rules = remembered(ignoredByFile);
  const isIgnoredWithoutGit = (path: string, isFolder: boolean): boolean =>
    rules(places.workingRoot)(path, isFolder);

  function* workAt(path: string): Iterable<Work> {
    const stats = statsOf(path);
    if (!stats || places.isDisposable(path, stats.isDirectory())) return;
    if (places.isTemporary(path)) {
      for (const folder of places.lasting) if (pathBelow(path, folder)) yield* workAt(folder);
      return;
    }
    const repository = places.repositoryAt(stats.isDirectory() ? path : posix.dirname(path));
    if (repository && isWithin(path, repository.commonDir)) {
      yield* inGitData(path, repository);
      return;
    }
    const entries = repository && entriesAt(repository, path);
    if (repository && isWithin(repository.commonDir, path)) yield historyOf(repository);
    if (repository && entries) {
      for (const entry of entries) yield* inEntry(entry, path, repository);
    } else if (!upward(path).some((folder) => isGeneratedFolder(folder, { ignored: false }))) {
      for (const work of walk({ path, state: "outside", changed: true, repository: undefined })) {
        // Without git, nothing in a repository can be told from work.
        if (repository && stats.isDirectory()) throw new Error(places.whyGitFails(repository));
        yield work;
      }
    }
  }

  function* inEntry(entry: StatusEntry, top: string, repository: Repository): Iterable<Work> {
    const { state } = entry;
    // git may spell the entry in another case than the disk does.
    const isAbove = entry.path.split("/").length < top.split("/").length;
    const path = isAbove ? top : entry.path;
    if (state === "submodule") {
      if (kindOf(`${path}/.git`)) yield* workAt(path);
    } else if (state === "tracked" || state === "conflicted") {
      if (!places.isDisposable(path, false)) yield { ...entry, state, repository };
    } else if (isInGenerated(path, entry, repository)) yield* inGenerated(path);
    else yield* walk({ path, state, changed: true, repository }, top);
  }

  function* inGitData(path: string, repository: Repository): Iterable<Work> {
    const part = pathBelow(repository.commonDir, path);
    if (path.endsWith(".lock") || /\/tmp_\w+$/.test(path)) return;
    if (part === undefined || VITAL.test(part)) yield historyOf(repository);
    else yield* walk({ path, state: "internal", changed: true, repository });
  }

  /** Goes through files of which git knows nothing. */
  function* walk(start: Work, top = start.path): Iterable<Work> {
    const { path, state } = start;
    const stats = statsOf(path);
    if (!stats || places.isDisposable(path, stats.isDirectory())) return;
    const ignored =
      state === "ignored" ||
      (state === "outside" && isIgnoredWithoutGit(path, stats.isDirectory()));
    if (!stats.isDirectory()) {
      const isFile = (stats.isFile() || stats.isSymbolicLink()) && !isCopyOfMain(start);
      if (isFile && !isGenerated(posix.basename(path), { ignored })) yield start;
    } else if (isGeneratedFolder(path, { ignored })) yield* inGenerated(path);
    else if (path !== top && (kindOf(`${path}/.git`) || places.isTemporary(path))) {
      yield* workAt(path);
    } else {
      for (const { name } of realDisk.list(path)) {
        yield* walk({ ...start, path: posix.join(path, name) }, top);
      }
    }
  }

  /** Someone's fork in `vendor/` is work. A tool's own clone has no branch ahead, and no changes. */
  function* inGenerated(path: string): Iterable<Work> {
    const folders = [path];
    for (const [searched, folder] of folders.entries()) {
      if (searched === MAX_SEARCHED) return;
      const entries = realDisk.list(folder);
      const repository = entries.some(({ name }) => name === ".git") && places.repositoryAt(folder);
      if (!repository) {
        // CMake patches the clones that it keeps in _deps.
        const inner = entries.filter(({ name, isFolder }) => isFolder && name !== "_deps");
        folders.push(...inner.map(({ name }) => `${folder}/${name}`));
        continue;
      }
      if (hasUnpushedBranch(repository)) yield historyOf(repository);
      for (const work of workAt(folder)) {
        if (work.state !== "history" && work.state !== "ignored") yield work;
      }
    }
  }

  return workAt;
}

/** People copy or link `.env` into each worktree. */
function isCopyOfMain({ path, repository }: Work): boolean {
  const twin = repository?.main && `${repository.main}/${pathBelow(repository.root, path)}`;
  if (!twin || !kindOf(twin)) return false;
  if (isLink(path)) return realPath(path) === realPath(twin);
  return (
    !isLink(twin) && statsOf(path)?.size === statsOf(twin)?.size && hashAt(path) === hashAt(twin)
  );
}

function historyOf(repository: Repository): Work {
  return { path: repository.commonDir, state: "history", changed: true, repository };
}

/** Whether a folder above a path is generated. The path is the entry's, or lies under it. */
function isInGenerated(path: string, entry: StatusEntry, repository: Repository): boolean {
  const folders = upward(posix.dirname(path)).filter((each) => pathBelow(repository.root, each));
  return folders.some((folder) => {
    if (isGeneratedFolder(folder, { ignored: false })) return true;
    if (entry.state !== "ignored" || !isGeneratedFolder(folder, { ignored: true })) return false;
    return isWithin(folder, entry.path) || ignoresAllIn(repository)(folder);
  });
}

/** True of `dist` under the pattern `dist/*`, but not of a `bin` that only holds an ignored file. */
const ignoresAllIn = once((repository: Repository) =>
  remembered(
    (folder) => repository.ask(["check-ignore", "--quiet", `${folder}/any-name`]) !== undefined,
  ),
);

interface Scoped {
  scope: string;
  /** Each entry, under the key of its own path and of each folder above it. */
  within: Map<string, StatusEntry[]> | undefined;
}

/** Gives the entries at, under or above a path. Nothing if git cannot read the repository. */
function statusCache(): (repository: Repository, path: string) => StatusEntry[] | undefined {
  const known = new Map<Repository, Scoped>();
  return (repository, path) => {
    let status = known.get(repository);
    if (!status || !isWithin(path, status.scope)) {
      // Each new question covers the earlier ones too, so that thousands of paths need only a few.
      const earlier = status?.scope ?? path;
      const scope = upward(path).find(
        (folder) => isWithin(earlier, folder) && isPlainName(pathBelow(repository.root, folder)),
      );
      status = readScope(repository, scope ?? repository.root);
      known.set(repository, status);
    }
    const { within } = status;
    if (!within) return undefined;
    const keys = upward(path).map((folder) => keyOf(folder, repository));
    const holder = keys.slice(1).flatMap((key) => {
      const [entry] = within.get(key) ?? [];
      return entry?.state === "ignored" && keyOf(entry.path, repository) === key ? entry : [];
    });
    return holder.length > 0 ? holder : (within.get(keys[0] ?? "") ?? []);
  };
}

/** git matches only ASCII without its case, and an argument cannot carry bytes that are not UTF-8. */
function isPlainName(path = ""): boolean {
  return /^[ -~]*$/.test(path);
}

function ignoresCase(repository: Repository): boolean {
  return repository.config().get("core.ignorecase")?.at(-1) === "true";
}

function keyOf(path: string, repository: Repository): string {
  return ignoresCase(repository) ? foldCase(path) : path.normalize();
}

function readScope(repository: Repository, scope: string): Scoped {
  const { root } = repository;
  const name = pathBelow(root, scope);
  const magic = ignoresCase(repository) ? ":(icase,literal)" : ":(literal)";
  const pathspecs = [name ? magic + name : "."];
  const entries = readStatus(repository, { cwd: root, pathspecs, options: [] });
  const within = new Map<string, StatusEntry[]>();
  for (const entry of entries ?? []) {
    for (const folder of upward(entry.path)) {
      append(within, keyOf(folder, repository), entry);
      if (folder === root) break;
    }
  }
  return { scope, within: entries && within };
}
