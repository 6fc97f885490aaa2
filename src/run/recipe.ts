import type {
  Call,
  EditCall,
  OtherCall,
  Prompt,
  ReadCall,
  SearchCall,
  SessionEnd,
  SessionStart,
  ShellCall,
  Stop,
  Tool,
  Waiting,
} from "../agents/events.ts";
import type { Timeouts, Trigger, Triggers } from "../agents/triggers.ts";
import { ALL_TOOLS, listTriggers } from "../agents/triggers.ts";
import type { Answer, Wire } from "../agents/wire.ts";
import type { Environment } from "../base/programs.ts";
import type { Scope } from "../settings/source.ts";
import type { Change, Run } from "../shell/index.ts";
import type { Context } from "./context.ts";
import type { Example, Judgement, Message, OptionSpecs, Options, StopAnswer } from "./public.ts";

// Built-in recipes have the interface in public.ts, with more in each event and in the context.

export interface RecipeAnswer extends Judgement, StopAnswer, Pick<Answer, "terminal" | "mask"> {
  /** After a denial, what the agent should do. A question leaves it out: the user needs only the facts. */
  instead?: string | undefined;
  /** Runs after all recipes have answered, unless the call is denied or the agent is sent back. */
  act?: (() => RecipeAnswer | undefined) | undefined;
  /** Runs last of all, on the same terms. Its failure denies nothing. */
  observe?: (() => Message | undefined) | undefined;
}

/** Why a call must not go ahead. */
export interface Objection extends RecipeAnswer {
  deny: string;
  instead: string;
}

type Handler<Event, Specs extends OptionSpecs> = {
  // As a method, so that a recipe with options of its own still counts as a Recipe.
  handle(
    event: Event,
    context: Context<Specs>,
  ): RecipeAnswer | undefined | Promise<RecipeAnswer | undefined>;
}["handle"];

export interface Handlers<Specs extends OptionSpecs = OptionSpecs> {
  before?: {
    shell?: Handler<ShellCall & { runs: Run[] }, Specs>;
    change?: Handler<(ShellCall | EditCall) & { changes: Change[] }, Specs>;
    read?: Handler<(ShellCall | ReadCall | SearchCall) & { paths: string[] }, Specs>;
    tool?: Handler<OtherCall, Specs>;
    any?: Handler<Call, Specs>;
  };
  /** Sees a command before it runs, whatever the guards answer, without being a guard itself. */
  attempt?: Handler<ShellCall, Specs>;
  after?: {
    edit?: Handler<EditCall & { paths: string[] }, Specs>;
    shell?: Handler<ShellCall, Specs>;
    any?: Handler<Call, Specs>;
  };
  sessionStart?: Handler<SessionStart, Specs>;
  prompt?: Handler<Prompt, Specs>;
  stop?: Handler<Stop, Specs>;
  waiting?: Handler<Waiting, Specs>;
  sessionEnd?: Handler<SessionEnd, Specs>;
}

/** Why a recipe cannot do its job in a project yet. */
export interface Problem {
  problem: string;
  fix: string;
  /** The problem goes away once the project's dependencies are installed. */
  passing?: boolean;
}

export interface ListedRule {
  /** The option or the pack that it comes from. */
  from: string;
  rule: string;
  reason: string;
}

/** All that hookkit knows of a recipe. Entries, flags, prompts, checks and docs come from this. */
export interface Recipe<Specs extends OptionSpecs = OptionSpecs> extends Handlers<Specs> {
  name: string;
  summary: string;
  /** Where `add` puts it, unless it is told otherwise. */
  scope: Scope;
  options: Specs;
  isGuard: boolean;
  /** For a guard, doctor's self-test tries the first of each. */
  examples?: { deny?: Example[]; pass?: Example[] } | undefined;
  /** When it must be started. Without this, for all that its handlers could take. */
  on?(options: Options<Specs>, wire?: Wire): Triggers;
  /** Seconds, for the moments at which it needs more than the usual time. */
  timeouts?(options: Options<Specs>): Timeouts;
  /** What is wrong with a text or a list's item, by option. For `add` and doctor: hooks do not ask. */
  checks?: Record<string, (value: string) => string | undefined>;
  /** The command that shows it at work, if `hookkit test` does not. */
  shownBy?: string;
  /** What it would work with in a project: formatters, or rules for tests. `init` chooses by this. */
  survey?(root: string, env: Environment): Promise<string[]>;
  obstacle?(root: string, options: Options<Specs>): Promise<Problem | undefined>;
  /** What people on this system miss after installing it. */
  advice?(platform: string, options: Options<Specs>): string | undefined;
  /** Permission rules that it adds to the agent's deny list. */
  denyRules?(options: Options<Specs>): string[];
  /** The recipe's own rules that are in force, for `list`. */
  rules?(options: Options<Specs>): ListedRule[];
}

export const GUARD_OPTIONS = {
  ask: {
    type: "boolean",
    default: false,
    choices: ["auto"],
    loosens: true,
    summary:
      "Ask you instead of denying, where the agent can. With auto, only while it shows prompts",
  },
  failOpen: {
    type: "boolean",
    default: false,
    loosens: true,
    summary: "Let calls through when the guard cannot run or judge",
  },
} as const satisfies OptionSpecs;

export function defineRecipe<const Specs extends OptionSpecs>(
  recipe: Omit<Recipe<Specs>, "isGuard">,
): Recipe<Specs> {
  const isGuard = recipe.before !== undefined;
  return { ...recipe, isGuard, options: { ...recipe.options, ...(isGuard && GUARD_OPTIONS) } };
}

const TOOLS_OF: Record<string, readonly Tool[]> = {
  shell: ["shell"],
  change: ["shell", "edit"],
  edit: ["edit"],
  read: ["shell", "read", "search"],
  tool: ["other"],
  any: ALL_TOOLS,
};

/** All that a recipe's handlers could take. */
export function handledBy(handlers: Partial<Record<keyof Handlers, unknown>>): Triggers {
  const toolsOf = (group: unknown): Tool[] => [
    ...new Set(Object.keys(group ?? {}).flatMap((key) => TOOLS_OF[key] ?? [])),
  ];
  const moments = (["stop", "sessionStart", "prompt", "waiting", "sessionEnd"] as const).filter(
    (moment) => handlers[moment],
  );
  return {
    // A guard must also see the calls that could change hookkit itself.
    before: toolsOf(
      handlers.before ? { change: 1, ...handlers.before } : handlers.attempt && { shell: 1 },
    ),
    after: toolsOf(handlers.after),
    failuresToo: Object.keys(handlers.after ?? {}).some((key) => key !== "edit"),
    ...Object.fromEntries(moments.map((moment) => [moment, true])),
  };
}

export function triggersOf(recipe: Recipe, options: Options, wire?: Wire): Trigger[] {
  return listTriggers(recipe.on?.(options, wire) ?? handledBy(recipe), recipe.timeouts?.(options));
}
