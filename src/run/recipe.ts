import type { OptionSpecs, Options } from "./options.ts";
import { listTriggers, type Timeouts, type Trigger, type Triggers } from "./triggers.ts";

export type Scope = "user" | "project" | "local";

/** A tool call, as `hookkit test` takes it. */
export type Trial = { bash: string } | { write: string } | { read: string };

export interface Obstacle {
  problem: string;
  fix: string;
  /** It goes away once the project's dependencies are installed. */
  passing?: boolean;
}

export interface ListedRule {
  /** The option or the pack that it comes from. */
  from: string;
  rule: string;
  reason: string;
}

/** All that hookkit knows of a recipe. Entries, flags, prompts, checks and docs come from this. */
export interface Recipe<Specs extends OptionSpecs = OptionSpecs, On extends Triggers = Triggers> {
  name: string;
  summary: string;
  scope: Scope;
  options: Specs;
  on(options: Options<Specs>): On;
  /** Seconds, for the moments at which it needs more than the usual time. */
  timeouts?(options: Options<Specs>): Timeouts;
  /** For a recipe on a tool event, a call that shows it at work. A guard must deny it. */
  trial?: Trial;
  /** The command that shows it at work, if `hookkit test` does not. */
  shownBy?: string;
  /** Marks a guard, with a call that it must pass. */
  guard?: { passes: Trial };
  /** Why it cannot do its job in this project yet, if it cannot. */
  obstacle?(root: string, options: Options<Specs>): Promise<Obstacle | undefined>;
  /** What people on this system miss after installing it. */
  advice?(platform: string, options: Options<Specs>): string | undefined;
  /** What it now does otherwise, for `update` to say when it replaces a script of format 1. */
  upgradeNote?: string;
  /** Permission rules that it adds to the agent's deny list. */
  denyRules?(options: Options<Specs>): string[];
  /** Its own rules that are in force, for `list`. */
  rules?(options: Options<Specs>): Promise<ListedRule[]>;
}

const COMMON_OPTIONS = {
  launcher: {
    type: "text",
    default: "sh",
    choices: ["sh", "node"],
    summary: '"sh" is faster; "node" starts the script directly',
  },
} as const satisfies OptionSpecs;

const GUARD_OPTIONS = {
  ask: {
    type: "boolean",
    default: false,
    loosens: true,
    summary: "Ask you instead of denying, where the agent can ask",
  },
  failOpen: {
    type: "boolean",
    default: false,
    loosens: true,
    summary: "Let calls through when the guard cannot run or judge",
  },
} as const satisfies OptionSpecs;

export type GuardSpecs = typeof GUARD_OPTIONS;

export interface Guard<Specs extends OptionSpecs = OptionSpecs, On extends Triggers = Triggers>
  extends Recipe<Specs & GuardSpecs, On> {
  guard: { passes: Trial };
}

/** Makes a key that is no trigger a type error. */
type Spelled<On> = On & Record<Exclude<keyof On, keyof Triggers>, never>;

type Declaration<Specs extends OptionSpecs, On extends Triggers> = Omit<
  Recipe<Specs, On>,
  "on" | "guard"
> & { on(options: Options<Specs>): Spelled<On> };

export function defineRecipe<Specs extends OptionSpecs, const On extends Triggers>(
  recipe: Declaration<Specs, On>,
): Recipe<Specs, On> {
  return { ...recipe, options: { ...recipe.options, ...COMMON_OPTIONS } };
}

/** A recipe that can deny a call. It must deny `trial`, and let `passes` through. */
export function defineGuard<Specs extends OptionSpecs, const On extends Triggers>({
  passes,
  ...recipe
}: Declaration<Specs, On> & { trial: Trial; passes: Trial }): Guard<Specs, On> {
  const options = { ...recipe.options, ...GUARD_OPTIONS, ...COMMON_OPTIONS };
  return { ...recipe, options, guard: { passes } };
}

export function triggersOf(recipe: Recipe, options: Options): Trigger[] {
  return listTriggers(recipe.on(options), recipe.timeouts?.(options));
}
