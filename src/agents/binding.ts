import type { Tool } from "../run/events.ts";
import type { Options } from "../run/options.ts";
import { type Recipe, triggersOf } from "../run/recipe.ts";
import type { Trigger } from "../run/triggers.ts";

/** One of an agent's events that a recipe needs a handler on. */
export interface Binding {
  event: string;
  matcher?: string;
  /** In seconds. */
  timeout: number;
}

/** The handlers that a recipe needs in an agent. Triggers that come to the same one share it. */
export function bindingsOf(
  agent: { bind(trigger: Trigger): Binding[] },
  recipe: Recipe,
  options: Options,
): Binding[] {
  const all = triggersOf(recipe, options).flatMap((trigger) => agent.bind(trigger));
  const keyOf = ({ event, matcher }: Binding): string => `${event} ${matcher}`;
  return [...new Map(all.map((binding) => [keyOf(binding), binding])).values()];
}

export type ToolNames = Partial<Record<Tool, string>>;

/** A binding for these tools on an event. None if the agent has none of them. */
export function onTools(
  event: string,
  { tools, timeout }: { tools: readonly Tool[]; timeout: number },
  names: ToolNames,
): Binding[] {
  const matcher = tools.flatMap((tool) => names[tool] ?? []).join("|");
  return matcher ? [{ event, matcher, timeout }] : [];
}

/** For an agent whose matchers also match a part of a tool's name. */
export function anchored(binding: Binding): Binding {
  return { ...binding, matcher: `^(${binding.matcher})$` };
}
