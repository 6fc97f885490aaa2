import { delimiter, dirname, join, relative } from "node:path";
import type { Agent } from "../agents/agent.ts";
import type { HookEvent } from "../agents/events.ts";
import { isCall } from "../agents/events.ts";
import { PROJECT_MARKERS } from "../agents/index.ts";
import { FOLDERS } from "../agents/launch.ts";
import type { Wire } from "../agents/wire.ts";
import { isInside, kindOf } from "../base/files.ts";
import { git } from "../base/git.ts";
import type { JsonObject } from "../base/json.ts";
import { stringsIn } from "../base/json.ts";
import { pathMatcher } from "../base/path-matcher.ts";
import { forwardSlashes, locate } from "../base/paths.ts";
import { isExecutable, isOnPath } from "../base/programs.ts";
import type { Lookup } from "../base/real-path.ts";
import { cachedLookup, realPath, resolvePath } from "../base/real-path.ts";
import { projectOf } from "../base/state-folder.ts";
import { shellWord } from "../base/text.ts";
import type { KnownSecrets } from "../secrets/known.ts";
import { knownSecrets } from "../secrets/known.ts";
import { findProject, workingRoot } from "../settings/project.ts";
import { basesOf } from "./calls.ts";
import type { Context, Shared } from "./context.ts";
import type { HookProcess } from "./process.ts";
import { TRIAL_VARIABLE } from "./process.ts";
import type { RecipeContext } from "./public.ts";
import { claim, installFolders, isNewToSession, scopeOf } from "./scopes.ts";
import { callKey } from "./state/permissions.ts";

export function sharedContext(
  hook: HookProcess,
  agent: Agent,
  event: HookEvent | undefined,
): Shared {
  const { env, home, temp, folder } = hook;
  const lookup = cachedLookup();
  const cwd = event?.cwd ?? hook.cwd;
  const { root, project, start } = findRoots(hook, agent.wire, realPath(cwd, lookup), lookup);
  const hasOtherScopes = (): boolean =>
    installFolders(project, home).some((other) => other.folder !== folder && kindOf(other.folder));
  const context: Shared = {
    agent: agent.name,
    wire: agent.wire,
    env,
    home,
    temp,
    folder,
    lookup,
    cwd,
    root,
    project,
    cli: cliCommand(hook, start),
    trial: Boolean(env[TRIAL_VARIABLE]),
    rootOf(path) {
      const real = root === project ? root : realPath(path, lookup);
      return !isInside(real, root) && isInside(real, project) ? project : root;
    },
    ...projectTools({ root, cwd, home, temp, env, lookup }),
    isFirst: (action) =>
      !hasOtherScopes() ||
      claim(`${action} ${agent.name} ${eventKey(event, home)}`, hook) === folder,
    isNews: (topic) => isNewToSession(topic, event?.session, temp),
  };
  return context;
}

/** `matches` and `git`, which a team's recipes get too. */
export function projectTools(
  where: Pick<Context, "root" | "cwd" | "home" | "temp" | "env" | "lookup">,
): Pick<RecipeContext, "matches" | "git"> {
  const { root, cwd, env, lookup } = where;
  return {
    matches(path, patterns) {
      const real = resolvePath(locate(forwardSlashes(cwd), path), false, lookup);
      const bases = basesOf({ ...where, rootOf: () => root });
      return pathMatcher(patterns, bases, { ignoreCase: false })(real, kindOf(real) === "folder");
    },
    git: (...args) => git(root, args, env)?.trim(),
  };
}

/** The same for the same event, in whichever dialect the agent sends it. */
function eventKey(event: HookEvent | undefined, home: string): string {
  if (!event || !isCall(event)) return JSON.stringify({ ...event, transcript: undefined });
  return [event.session, event.id, event.ok, callKey(event, home)].join(" ");
}

function cliCommand({ env, folder, home }: HookProcess, start: string): string {
  // npm puts a project's programs on PATH only for what it starts itself.
  const PATH = env.PATH?.split(delimiter)
    .filter((at) => !at.includes("node_modules"))
    .join(delimiter);
  if (isOnPath("hookkit", { ...env, PATH })) return "hookkit";
  const file = join(folder, "cli");
  const isWindows = process.platform === "win32";
  if (!isWindows && file === join(home, FOLDERS.user, "cli")) return `~/${FOLDERS.user}/cli`;
  const path = shellWord(forwardSlashes(isInside(file, start) ? relative(start, file) : file));
  return !isWindows && isExecutable(file) ? path : `node ${path}`;
}

function findRoots(
  hook: HookProcess,
  wire: Wire,
  cwd: string,
  lookup: Lookup,
): Record<"root" | "project" | "start", string> {
  const search = { home: realPath(hook.home, lookup), markers: PROJECT_MARKERS };
  const named = wire.startFolder(hook);
  const start = named ? realPath(named, lookup) : cwd;
  const owner = realPath(dirname(dirname(hook.folder)), lookup);
  let project = scopeOf(hook) !== "user" && isInside(start, owner) ? owner : undefined;
  // A session started in a folder of repositories works in whichever it has entered.
  if (named) project ??= findProject(start, search) ?? findProject(cwd, search) ?? start;
  const root = project === cwd ? cwd : workingRoot(project, cwd, search);
  return { root, project: project ?? root, start };
}

/** `options` are those of protect-secrets, where that runs. */
export function secretsAround(
  { root, project, env, home, temp }: Pick<Shared, "root" | "project" | "env" | "home" | "temp">,
  options: JsonObject = {},
): KnownSecrets {
  const roots = [...new Set([root, project, projectOf(root, home)])].map(forwardSlashes);
  return knownSecrets({
    roots,
    env,
    home: forwardSlashes(home),
    temp,
    protect: stringsIn(options.protect),
    allow: stringsIn(options.allow),
  });
}
