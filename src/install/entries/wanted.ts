import type { Agent } from "../../agents/agent.ts";
import type { Entry } from "../../agents/entries.ts";
import { FOLDERS } from "../../agents/launch.ts";
import type { Site } from "../../agents/sites.ts";
import type { Binding } from "../../agents/triggers.ts";
import type { JsonObject } from "../../base/json.ts";
import { withDefaults } from "../../run/options.ts";
import type { Recipe } from "../../run/recipe.ts";
import { triggersOf } from "../../run/recipe.ts";
import { matchesAny } from "../../settings/matcher.ts";
import type { Handler, Scope } from "../../settings/source.ts";
import { eventOf, synonymsOf } from "../../settings/vocabulary.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { addressOf } from "./command.ts";
import type { Undo } from "./draft.ts";

// The entries that a scope's recipes need in one agent: one for each event.

/** A recipe that is on for an agent, with its section of hookkit.json. */
export interface Active {
  recipe: Recipe;
  stored: JsonObject;
}

export interface WantedEntry extends Entry {
  /** The names that its matcher must take. Without them, all. */
  names: readonly string[] | undefined;
  /** The recipes' own matchers that are no plain names. */
  patterns: string[];
  timeout: number;
}

/** An agent's own events for a recipe. */
export function bindingsOf(agent: Agent, { recipe, stored }: Active): Binding[] {
  return triggersOf(recipe, withDefaults(recipe.options, stored), agent.wire).flatMap((trigger) =>
    agent.bind(trigger),
  );
}

export function wantedEntries(workspace: Workspace, site: Site, active: Active[]): WantedEntry[] {
  const { agent, scope } = site;
  const commands = agent.launch.commands(addressOf(workspace, site, site.folder));
  // Only a project's entry goes away with its folder. Any other that failed closed would lock people out.
  const failsClosed =
    agent.entries.canFailClosed &&
    scope === "project" &&
    active.some(({ recipe, stored }) => recipe.isGuard && stored.failOpen !== true);
  const needs = active.flatMap((each) => needsOf(agent, each));
  const events = Object.keys(agent.events).filter((event) =>
    needs.some((need) => need.event === event),
  );
  return events.map((event) => {
    const own = needs.filter((need) => need.event === event);
    const takesAll = own.some(({ names }) => !names);
    const names = takesAll ? undefined : [...new Set(own.flatMap((need) => need.names ?? []))];
    const patterns = takesAll ? [] : [...new Set(own.flatMap(({ pattern }) => pattern ?? []))];
    return {
      event,
      names,
      patterns,
      matcher: names && matcherOf(agent, names, patterns),
      commands,
      timeout: Math.max(...own.map(({ timeout }) => timeout)),
      failsClosed: failsClosed && eventOf(agent, event)?.role === "before-tool",
    };
  });
}

/** A recipe's bindings, with its own `matcher` in place of the usual names. */
function needsOf(agent: Agent, active: Active): (Binding & { pattern?: string })[] {
  const { matcher } = active.stored;
  const bindings = bindingsOf(agent, active);
  const isOnTools = ({ event }: Binding): boolean =>
    /-tool$/.test(eventOf(agent, event)?.role ?? "");
  const seesTools = bindings.some(isOnTools);
  return bindings.map((binding) => {
    if (typeof matcher !== "string" || !binding.names || isOnTools(binding) !== seesTools)
      return binding;
    const parsed = agent.readMatcher(matcher, binding.event);
    if (parsed.kind === "regex") return { ...binding, names: [], pattern: matcher };
    if (parsed.kind === "invalid") return binding;
    return { ...binding, names: parsed.kind === "names" ? parsed.names : undefined };
  });
}

export function matcherOf(
  { entries }: Agent,
  names: readonly string[],
  patterns: string[],
): string {
  const listed = names.length > 0 && entries.needsAnchors ? [`^(${names.join("|")})$`] : names;
  return [...listed, ...patterns].join("|");
}

/** Whether a handler's matcher takes all that an entry needs. */
export function covers(
  agent: Agent,
  { matcher, event }: Handler,
  { names, patterns }: WantedEntry,
): boolean {
  const parsed = agent.readMatcher(matcher, event);
  if (parsed.kind === "all" || !eventOf(agent, event)?.matches) return true;
  const hasPatterns = patterns.every((pattern) => matcher?.includes(pattern));
  return (
    hasPatterns && (names?.every((name) => matchesAny(parsed, synonymsOf(agent, name))) ?? false)
  );
}

/** The deny rules that keep a sandboxed command from changing the code that hooks run outside it. */
export function wantedRules(scope: Scope, active: Active[]): Undo["denyRules"] {
  if (active.length === 0) return {};
  const folders =
    scope === "user" ? [`~/${FOLDERS.user}`] : [`/${FOLDERS.project}`, `/${FOLDERS.local}`];
  const own = active.map(({ recipe, stored }) => [
    recipe.name,
    recipe.denyRules?.(withDefaults(recipe.options, stored)) ?? [],
  ]);
  return { hookkit: folders.map((folder) => `Edit(${folder}/**)`), ...Object.fromEntries(own) };
}
