import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { isCall } from "../agents/events.ts";
import type { Trigger, Triggers } from "../agents/triggers.ts";
import { attempt } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import type { JsonObject } from "../base/json.ts";
import { stringsIn } from "../base/json.ts";
import { matchesAny } from "../settings/matcher.ts";
import type { Scope } from "../settings/source.ts";
import { synonymsOf } from "../settings/vocabulary.ts";
import type { Config } from "./config.ts";
import { CONFIG_FILE, configOf, readConfig, sectionFor } from "./config.ts";
import type { Shared } from "./context.ts";
import type { Exchange } from "./exchange.ts";
import type { Catalogue, HookProcess } from "./process.ts";
import { OFF_VARIABLE, switchesOff } from "./process.ts";
import { hasEntry, installFolders, isTracked, scopeOf } from "./scopes.ts";
import { pauseOf } from "./state/pauses.ts";
import { teamCatalogue } from "./team/record.ts";

// Which recipes run for an event, and with which options.

/** A recipe that is switched on here. Its code is not loaded yet. */
export interface Selected {
  name: string;
  isGuard: boolean;
  /** The recipe's section of hookkit.json, for this agent. */
  stored: JsonObject;
  /** The file of a team's own recipe. */
  file?: string;
}

export interface Selection {
  /** The recipes that the event concerns. */
  recipes: Selected[];
  /** All guards that are on, since each of them protects hookkit itself. */
  guards: Selected[];
  /** What the user must hear about hookkit's own files. */
  problems: string[];
  /** A recipe that is not known here may be a guard in another scope. */
  mayBeGuard(recipe: string): boolean;
  optionsOf(recipe: string): JsonObject | undefined;
  /** Whether the user has said so. A repository cannot. */
  mayLeaveSandbox(recipe: string): boolean;
}

interface Install {
  scope: Scope;
  folder: string;
  config: Config | undefined;
}

export function selectRecipes(hook: HookProcess, exchange: Exchange, shared: Shared): Selection {
  const { agent, owner, moment = "before", event } = exchange;
  const problems: string[] = [];
  const own = ownInstall(hook, owner, problems);
  const others = hook.config ? [] : otherInstalls(hook, own, shared);
  const tools = event && !(event instanceof Error) && isCall(event) ? [event.kind] : [];
  const trigger = { moment, tools, failuresToo: false, timeout: 0 };

  const sectionIn = (
    install: Install,
    name: string,
    { name: of } = owner,
  ): JsonObject | undefined => install.config && sectionFor(install.config, name, of);
  const runsFrom = (install: Install, name: string, by: Agent): boolean =>
    sectionIn(install, name, by) !== undefined && hasEntry(by, install, trigger, hook);
  const runsIn = (scopes: Scope[], name: string): boolean =>
    others.some((other) => scopes.includes(other.scope) && runsFrom(other, name, agent));

  /** The project and the local scope share their options, so whichever comes first runs the recipe. */
  const twinOf = (name: string): Install | undefined =>
    others.find(
      (other) =>
        ![own.scope, "user"].includes(other.scope) &&
        own.scope !== "user" &&
        sectionIn(other, name),
    );

  function storedFor(name: string): JsonObject {
    const twin = twinOf(name);
    const [below, above] = (own.scope === "local" ? [twin, own] : [own, twin]).map(
      (install) => install && sectionIn(install, name),
    );
    const sums = (known[name]?.addsUp ?? [])
      .filter((key) => below?.[key] && above?.[key])
      .map((key) => [key, [...stringsIn(below?.[key]), ...stringsIn(above?.[key])]]);
    return { ...below, ...above, ...Object.fromEntries(sums) };
  }

  function standsBack(name: string, { isGuard, scope: usual }: Catalogue[string]): boolean {
    if (hook.only) return false;
    if (agent !== owner && runsFrom(own, name, agent)) return true;
    // A guard always judges, so that a repository cannot loosen the user's. Any other recipe runs
    // from the scope that it usually belongs to.
    const yieldsTo: Scope[] = usual === "user" ? ["user"] : ["local", "project"];
    if (!isGuard && !yieldsTo.includes(own.scope) && runsIn(yieldsTo, name)) return true;
    return twinOf(name) !== undefined && !shared.isFirst(`run ${name}`);
  }

  const known = { ...hook.catalogue, ...teamCatalogue(own.folder, own.config, hook.catalogue) };
  const named = hook.only ? [hook.only] : Object.keys(own.config?.recipes ?? {});
  for (const name of named.filter((each) => !known[each] && sectionIn(own, each))) {
    problems.push(`${name} has no file in ${join(own.folder, "recipes")}, so it is skipped`);
  }
  const on = Object.entries(known)
    .filter(([name]) => named.includes(name) && (hook.only || sectionIn(own, name)))
    .filter(([name]) => hook.config || !isOff(name, shared))
    .map(([name, facts]) => ({ ...facts, name, stored: storedFor(name) }))
    .filter((recipe) => fitsMatcher(recipe, exchange));
  const guards = on.filter(({ isGuard }) => isGuard);
  const recipes = on.filter(({ handles }) => takes(handles, trigger));
  const standing = new Set(
    [...recipes, ...(moment === "before" ? guards : [])].filter((each) =>
      standsBack(each.name, each),
    ),
  );
  return {
    recipes: recipes.filter((recipe) => !standing.has(recipe)),
    guards: guards.filter((guard) => !standing.has(guard)),
    problems,
    mayBeGuard: (name) => known[name]?.isGuard ?? true,
    mayLeaveSandbox: (name) =>
      [own, ...others].some(
        (install) =>
          install.scope !== "project" && sectionIn(install, name)?.outsideSandbox === true,
      ),
    optionsOf(name) {
      if (isOff(name, shared)) return undefined;
      if (sectionIn(own, name)) return storedFor(name);
      const other = others.find((install) => runsFrom(install, name, agent));
      return other && sectionIn(other, name, agent);
    },
  };
}

function ownInstall(hook: HookProcess, owner: Agent, problems: string[]): Install {
  const { folder, catalogue } = hook;
  const scope = scopeOf(hook);
  const path = join(folder, CONFIG_FILE);
  if (hook.config) return { scope, folder, config: hook.config };
  if (scope === "local" && isTracked(folder, hook.env)) {
    problems.push(`git tracks ${folder}, which is for one person, so it is ignored`);
    return { scope, folder, config: undefined };
  }
  const { config, sides } = readConfig(folder);
  if (sides) problems.push(`${path} has a merge conflict, so the options of both sides count`);
  if (config) return { scope, folder, config };
  problems.push(`${path} is missing or broken, so only the guards run, with their defaults`);
  const guards = Object.keys(catalogue).filter(
    (name) => catalogue[name]?.isGuard && kindOf(join(folder, "recipes", name)),
  );
  const recipes = Object.fromEntries(guards.map((name) => [name, {}]));
  return { scope, folder, config: configOf({ agents: [owner.name], recipes }) };
}

function otherInstalls({ home, env }: HookProcess, own: Install, { project }: Shared): Install[] {
  return installFolders(project, home).flatMap(({ scope, folder }) => {
    const isOther = scope !== own.scope && kindOf(join(folder, CONFIG_FILE));
    if (!isOther || (scope === "local" && isTracked(folder, env))) return [];
    return { scope, folder, config: readConfig(folder).config };
  });
}

function isOff(name: string, context: Shared): boolean {
  if (switchesOff(context.env[OFF_VARIABLE], name)) return true;
  return attempt(() => pauseOf(context, name, context.root)) !== undefined;
}

function takes(handles: Triggers, { moment, tools }: Trigger): boolean {
  const wanted = handles[moment];
  return typeof wanted === "object"
    ? wanted.length > 0 && tools.every((tool) => wanted.includes(tool))
    : wanted === true;
}

/** A recipe's `matcher` is about tools. For a recipe that sees none, it is about its other events. */
function fitsMatcher(
  { stored: { matcher }, handles }: { stored: JsonObject; handles: Triggers },
  { agent, owner, event }: Exchange,
): boolean {
  if (typeof matcher !== "string" || !event || event instanceof Error || !event.matched)
    return true;
  const seesTools = Boolean(handles.before?.length || handles.after?.length);
  if (isCall(event) !== seesTools) return true;
  // A guest has other names for its tools, so the owner's names for that kind of tool count too.
  const trigger = {
    moment: "before",
    tools: isCall(event) ? [event.kind] : [],
    failuresToo: false,
    timeout: 0,
  } as const;
  const translated = agent === owner ? [] : owner.bind(trigger).flatMap(({ names = [] }) => names);
  return matchesAny(owner.readMatcher(matcher, ""), [
    ...synonymsOf(agent, event.matched),
    ...translated,
  ]);
}
