import type { Scope } from "../src/agents/agent.ts";
import type { AgentName } from "../src/runtime/adapters/index.ts";
import type { OptionSpecs, Options } from "../src/runtime/options.ts";

/** One matcher group that a recipe writes, holding one handler. */
export interface Group {
  event: string;
  matcher?: string;
  /** In seconds. */
  timeout: number;
}

/** A tool call, as `hookkit test` takes it. */
export type Trial = { bash: string } | { write: string };

export interface Obstacle {
  problem: string;
  fix: string;
  /** It goes away once the project's dependencies are installed. */
  passing?: boolean;
}

/** All that hookkit knows of a recipe. Flags, prompts, checks and docs come from this. */
export interface Recipe<Specs extends OptionSpecs = OptionSpecs> {
  name: string;
  summary: string;
  scope: Scope;
  options: Specs;
  groups(options: Options<Specs>): Record<AgentName, Group[]>;
  /** The event that the script assumes when its input names none. */
  usualEvent: string;
  /** For a recipe on a tool event, a call that shows it at work. A guard must deny it. */
  trial?: Trial;
  /** Marks a guard, with a call that it must pass. */
  guard?: { passes: Trial };
  /** Why it cannot do its job in this project yet, if it cannot. */
  obstacle?(root: string, options: Options<Specs>): Promise<Obstacle | undefined>;
  /** What people on this system miss after installing it. */
  advice?(platform: string): string | undefined;
  /** Permission rules that it adds to the agent's deny list. */
  denyRules?(options: Options<Specs>): string[];
}

export function defineRecipe<Specs extends OptionSpecs>(recipe: Recipe<Specs>): Recipe<Specs> {
  return recipe;
}
