import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { isInside } from "../base/files.ts";
import { cachedLookup, type Lookup, realPath } from "../base/real-path.ts";
import { userFolder } from "./adapters/index.ts";
import type { Adapter, HookEvent } from "./event.ts";
import type { OptionSpecs, Options } from "./options.ts";
import { findProject, workingRoot } from "./project.ts";

/** What a recipe gets to work with. */
export interface Context<Specs extends OptionSpecs = OptionSpecs> {
  event: HookEvent;
  options: Options<Specs>;
  agentTitle: string;
  /** The agent's folder for this user: `~/.claude`. */
  agentFolder: string;
  home: string;
  /** Looks at each path once. */
  lookup: Lookup;
  /**
   * The project's root, in the tree that the event's `cwd` is in, with links resolved.
   * For a path back in the project where the session started, that project's root.
   */
  root(path?: string): string;
}

export function contextFor<Specs extends OptionSpecs>(
  adapter: Adapter,
  event: HookEvent,
  options: Options<Specs>,
): Context<Specs> {
  const home = homedir();
  const agentFolder = userFolder(adapter, process.env, home);
  const lookup = cachedLookup();
  const real = (path: string): string => realPath(path, lookup);

  const sessionProject = (cwd: string): string | undefined => {
    const named = adapter.startFolder(process.env);
    const start = !named || named === event.cwd ? cwd : real(named);
    const installedIn = real(dirname(dirname(dirname(process.argv[1] ?? __filename))));
    const owner = dirname(installedIn);
    const inProject = basename(installedIn) === adapter.folder && installedIn !== real(agentFolder);
    if (inProject && isInside(start, owner)) return owner;
    if (!named) return undefined;
    // A session started in a folder of repositories works in whichever it has entered.
    return findProject(start, real(home)) ?? findProject(cwd, real(home)) ?? start;
  };
  const findRoots = (): [working: string, session: string | undefined] => {
    const cwd = real(event.cwd);
    const project = sessionProject(cwd);
    return [project === cwd ? cwd : workingRoot(project, cwd, real(home)), project];
  };
  let roots: ReturnType<typeof findRoots> | undefined;
  return {
    event,
    options,
    agentTitle: adapter.title,
    agentFolder,
    home,
    lookup,
    root(path) {
      roots ??= findRoots();
      const [working, session = working] = roots;
      if (path === undefined || session === working || isInside(real(path), working))
        return working;
      return isInside(real(path), session) ? session : working;
    },
  };
}
