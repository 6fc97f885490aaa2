import { posix } from "node:path";
import {
  append,
  isGenerated,
  kindOf,
  once,
  pathBelow,
  realDisk,
  remembered,
  statsOf,
  upward,
} from "../../src/base/index.ts";
import type { Repository } from "../../src/saves/index.ts";
import { readStatus, type StatusEntry } from "../../src/saves/index.ts";
import { isWithin, type Places } from "./places.ts";

/** A file whose content no commit holds, or a repository's git data. */
export interface Work extends Omit<StatusEntry, "state"> {
  /** `history` is git's data as a whole, and `internal` a file in it that history does not need. */
  state: Exclude<StatusEntry["state"], "submodule"> | "outside" | "history" | "internal";
  /** Nothing outside any repository that git can read. */
  repository: Repository | undefined;
}

/** Finds the work at or under a path, only as far as it is asked for more. */
export type Survey = (path: string) => Iterable<Work>;

/** Tools put these in the folders that they fill. */
const MARKERS = ["CACHEDIR.TAG", "pyvenv.cfg"];
/** Without these a repository's history is gone. The rest of .git is ordinary files. */
const VITAL = /^(?:objects|refs|reftable|packed-refs|logs|HEAD|modules)(?:\/|$)/;

export function surveyOf(places: Places): Survey {
  const entriesAt = statusCache();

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
    } else if (!path.split("/").some((name) => isGenerated(name, { ignored: false }))) {
      yield* walk({ path, state: "outside", changed: true, repository: undefined });
    }
  }

  function* inEntry(entry: StatusEntry, top: string, repository: Repository): Iterable<Work> {
    const { state } = entry;
    const path = isWithin(entry.path, top) ? entry.path : top;
    if (state === "submodule") {
      if (kindOf(`${path}/.git`)) yield* workAt(path);
    } else if (state === "tracked" || state === "conflicted") {
      if (!places.isDisposable(path, false)) yield { ...entry, state, repository };
    } else if (!isInGenerated(path, entry, repository)) {
      yield* walk({ path, state, changed: true, repository }, top);
    }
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
    if (isGenerated(posix.basename(path), { ignored: state === "ignored" })) return;
    if (stats.isFile() || stats.isSymbolicLink()) yield start;
    if (!stats.isDirectory()) return;

    const names = realDisk.list(path).map(({ name }) => name);
    if (path !== top && (names.includes(".git") || places.isTemporary(path))) yield* workAt(path);
    else if (state !== "ignored" || !MARKERS.some((marker) => names.includes(marker))) {
      for (const name of names) yield* walk({ ...start, path: posix.join(path, name) }, top);
    }
  }

  return workAt;
}

function historyOf(repository: Repository): Work {
  return { path: repository.commonDir, state: "history", changed: true, repository };
}

/** Whether a folder above a path is generated. The path is the entry's, or lies under it. */
function isInGenerated(path: string, entry: StatusEntry, repository: Repository): boolean {
  const folders = upward(posix.dirname(path)).filter((each) => pathBelow(repository.root, each));
  return folders.some((folder) => {
    const name = posix.basename(folder);
    if (isGenerated(name, { ignored: false })) return true;
    if (entry.state !== "ignored") return false;
    const isMarked = MARKERS.some((marker) => kindOf(`${folder}/${marker}`));
    if (!isMarked && !isGenerated(name, { ignored: true })) return false;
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
  /** Each entry, under its own path and under each folder above it. */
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
      const scope = upward(path).find((folder) => isWithin(earlier, folder)) ?? repository.root;
      status = readScope(repository, scope);
      known.set(repository, status);
    }
    const { within } = status;
    if (!within) return undefined;
    const above = upward(path).map((folder) => within.get(folder)?.[0]);
    const holder = above.find((entry) => entry?.state === "ignored" && pathBelow(entry.path, path));
    return holder ? [holder] : (within.get(path) ?? []);
  };
}

function readScope(repository: Repository, scope: string): Scoped {
  const { root } = repository;
  const pathspecs = [pathBelow(root, scope) ?? "."];
  const entries = readStatus(repository, {
    cwd: root,
    pathspecs,
    options: ["--literal-pathspecs"],
  });
  const within = new Map<string, StatusEntry[]>();
  for (const entry of entries ?? []) {
    for (const folder of upward(entry.path)) {
      append(within, folder, entry);
      if (folder === root) break;
    }
  }
  return { scope, within: entries && within };
}
