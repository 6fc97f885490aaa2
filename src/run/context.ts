import { basename, dirname } from "node:path";
import { isInside, isSamePath } from "../base/files.ts";
import { cachedLookup, type Lookup, realPath } from "../base/real-path.ts";
import type { OptionSpecs, Options } from "./options.ts";
import { findProject, projectMarkers, workingRoot } from "./project.ts";
import type { Decision } from "./state/log.ts";
import type { Surroundings, Wire } from "./wire.ts";

/** One start of a script. Nothing else in the runtime looks at the process. */
export interface HookProcess extends Surroundings {
  args: readonly string[];
  temp: string;
  /** hookkit's folder, which the script is in. */
  folder: string;
  /** The first is the one to use when the arguments name none. */
  wires: readonly [Wire, ...Wire[]];
  readInput(): string;
  /** Milliseconds since the agent started the hook. */
  elapsed(): number;
}

/** What a recipe gets to work with. */
export interface Context<Specs extends OptionSpecs = OptionSpecs>
  extends Pick<HookProcess, "env" | "home" | "temp" | "folder" | "wires"> {
  options: Options<Specs>;
  /** The agent that is calling. */
  wire: Wire;
  /** Looks at each path once. */
  lookup: Lookup;
  /** Milliseconds until the hook must answer, with a margin before the agent ends it. */
  timeLeft(): number;
  /**
   * The project's root, in the tree that the event's `cwd` is in, with links resolved.
   * For a path back in the project where the session started, that project's root.
   */
  root(path?: string): string;
  /** The root of the project where the session started, wherever the agent has gone since. */
  project(): string;
  /** hookkit itself is trying the hook, so it must save nothing and remember nothing. */
  trial: boolean;
  /** Adds to `hookkit log`. Denials, questions and failures get there without it. Never throws. */
  record(decision: Decision): void;
}

/** `hookkit test` sets it for the hooks that it starts. */
export const TRIAL_VARIABLE = "HOOKKIT_TRIAL";

const MARGIN_MS = 2000;

export function contextFor(
  invocation: HookProcess,
  given: Pick<Context, "wire" | "options" | "record"> & { cwd: string; timeout: number },
): Context {
  const { env, home, temp, folder, wires, elapsed } = invocation;
  const { cwd, timeout, ...own } = given;
  const lookup = cachedLookup();
  let found: Roots | undefined;
  const roots = (): Roots => {
    found ??= findRoots(invocation, own.wire, cwd, lookup);
    return found;
  };

  const project = (): string => roots().session;
  const root = (path?: string): string => {
    const { working, session } = roots();
    if (path === undefined || session === working) return working;
    const real = realPath(path, lookup);
    return !isInside(real, working) && isInside(real, session) ? session : working;
  };
  const timeLeft = (): number => timeout * 1000 - MARGIN_MS - elapsed();
  const trial = Boolean(env[TRIAL_VARIABLE]);
  return { ...own, env, home, temp, folder, wires, lookup, timeLeft, root, project, trial };
}

/** The project that a script is installed in. Nothing for one in the user's scope. */
export function owningProject(invocation: HookProcess, lookup?: Lookup): string | undefined {
  const agentFolder = realPath(dirname(dirname(invocation.folder)), lookup);
  const owner = invocation.wires.find(({ folder }) => folder === basename(agentFolder));
  if (!owner || isSamePath(realPath(owner.userFolder(invocation), lookup), agentFolder))
    return undefined;
  return dirname(agentFolder);
}

interface Roots {
  working: string;
  session: string;
}

function findRoots(invocation: HookProcess, wire: Wire, from: string, lookup: Lookup): Roots {
  const cwd = realPath(from, lookup);
  const search = {
    home: realPath(invocation.home, lookup),
    markers: projectMarkers(invocation.wires),
  };
  const named = wire.startFolder(invocation);
  const start = named ? realPath(named, lookup) : cwd;
  const owner = owningProject(invocation, lookup);

  let session = owner !== undefined && isInside(start, owner) ? owner : undefined;
  // A session started in a folder of repositories works in whichever it has entered.
  if (named) session ??= findProject(start, search) ?? findProject(cwd, search) ?? start;
  const working = session === cwd ? cwd : workingRoot(session, cwd, search);
  return { working, session: session ?? working };
}
