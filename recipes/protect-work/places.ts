import { posix } from "node:path";
import { basesOf, type Context, KEEP_FOLDER } from "../../src/api.ts";
import {
  FRESH,
  HOME_CACHES,
  locate,
  pathBelow,
  pathMatcher,
  readIfAble,
  realDisk,
  resolvePath,
  speller,
} from "../../src/base/index.ts";
import { type Repository, repositoryFinder, whyGitFails } from "../../src/saves/index.ts";

/** Where work can be. Paths are resolved, with forward slashes. */
export interface Places {
  /** The root of the project in which the session started. */
  project: string;
  /** The root of the one that the agent is in now. */
  workingRoot: string;
  /** The project's checkouts and the home folder: never temporary, even inside the temp folder. */
  lasting: string[];
  isTemporary(path: string): boolean;
  /** Whether every path that starts with this text is temporary, and none a temp folder itself. */
  startsScratchName(head: string): boolean;
  isDisposable(path: string, isFolder: boolean): boolean;
  repositoryAt(folder: string): Repository | undefined;
  whyGitFails(repository: Repository): string;
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || pathBelow(folder, path) !== undefined;
}

export function placesOf(context: Context, disposable: readonly string[]): Places {
  const spell = speller();
  const real = (path: string): string => spell(resolvePath(path, true, context.lookup));
  const repositoryAt = repositoryFinder(context);
  const bases = basesOf(context);
  const project = real(context.project);
  const own = repositoryAt(project);
  const checkouts = own ? [own.root, mainCheckoutOf(own), ...worktreesOf(own)] : [];
  const lasting = [...new Set([project, ...checkouts, bases.home])];
  const temps = [
    FRESH,
    bases.temp,
    real("/tmp"),
    ...HOME_CACHES.map((cache) => `${bases.home}/${cache}`),
  ];
  const matchers = [...new Set([bases.root, project])].map((root) =>
    pathMatcher(disposable, { ...bases, root }, { ignoreCase: false }),
  );

  // The nearer folder decides, since a temp folder may also lie in the home folder.
  const isTemporary = (path: string): boolean => depthIn(temps, path) > depthIn(lasting, path);
  const enduring = [...lasting, ...temps.filter((temp) => temp !== FRESH)];

  return {
    project,
    workingRoot: bases.root,
    lasting,
    repositoryAt,
    whyGitFails: (repository) => whyGitFails(repository, context),
    isTemporary,
    startsScratchName: (head) =>
      isTemporary(head) && !enduring.some((folder) => `${folder}/`.startsWith(head)),
    isDisposable: (path, isFolder) =>
      (/^\/(?:dev|proc|sys)\//.test(path) && depthIn(lasting, path) === 0) ||
      `${path}/`.includes(`/${KEEP_FOLDER}/`) ||
      matchers.some((matches) => matches(path, isFolder)),
  };
}

function depthIn(folders: string[], path: string): number {
  return Math.max(0, ...folders.map((folder) => (isWithin(path, folder) ? folder.length : 0)));
}

function mainCheckoutOf({ commonDir }: Repository): string {
  return posix.basename(commonDir) === ".git" ? posix.dirname(commonDir) : commonDir;
}

/** The roots of a repository's linked worktrees. */
export function worktreesOf({ commonDir }: Repository): string[] {
  return realDisk.list(`${commonDir}/worktrees`).flatMap(({ name }) => {
    const folder = `${commonDir}/worktrees/${name}`;
    const link = readIfAble(`${folder}/gitdir`)?.trim();
    return link ? posix.dirname(resolvePath(locate(folder, link), false)) : [];
  });
}
