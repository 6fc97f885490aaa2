import type { Analysis } from "../shell/index.ts";
import type { Answer, Answers } from "./answers.ts";
import type { Context } from "./context.ts";
import type { Call, Events, HookEvent, Moment } from "./events.ts";
import type { OptionSpecs } from "./options.ts";
import type { Guard, GuardSpecs, Recipe } from "./recipe.ts";
import type { Triggers } from "./triggers.ts";

// A recipe's code: one handler for each moment that it declares, typed by that moment.

type EventAt<At extends Moment, On extends Triggers> = On[At] extends readonly (infer Tool)[]
  ? Extract<Call, { kind: Tool }>
  : Events[At];

type Handlers<Specs extends OptionSpecs, On extends Triggers, Moments = Moment> = {
  [At in keyof On & Moments & Moment]: (
    event: EventAt<At, On>,
    context: Context<Specs>,
  ) => Answers[At] | undefined | Promise<Answers[At] | undefined>;
};

export type MomentHandler = (
  event: HookEvent,
  context: Context,
) => Answer | undefined | Promise<Answer | undefined>;

export interface RecipeHook {
  recipe: Recipe;
  handlers: Partial<Record<Moment, MomentHandler>>;
}

export function defineHook<Specs extends OptionSpecs, On extends Triggers>(
  recipe: Recipe<Specs, On>,
  handlers: Handlers<Specs, On>,
): RecipeHook {
  return { recipe, handlers: handlers as RecipeHook["handlers"] };
}

export interface GuardContext<Specs extends OptionSpecs = OptionSpecs>
  extends Context<Specs & GuardSpecs> {
  /** What the call would run and change. An edit's changes are here too. */
  analysis: Analysis;
}

/** Why a call must not go ahead. The runtime makes a denial or a question of it. */
export interface Objection {
  /** What the call would do, as a sentence. */
  offence: string;
  /** What the agent should do instead. A question goes to the user, who needs only the facts. */
  instead: string;
  /** Runs if the call may go ahead after all, and may give a line for the user. */
  beforePassing?(): string | undefined;
}

/** It cannot wait for anything, since the runtime stops it when its time is up. To give up, it throws. */
type Judge<Specs extends OptionSpecs, Judged> = (
  call: Judged,
  context: GuardContext<Specs>,
) => Objection | Extract<Answer, { kind: "tell-user" }> | undefined;

export interface GuardHook extends RecipeHook {
  judge: Judge<OptionSpecs, Call>;
}

export function defineGuardHook<Specs extends OptionSpecs, On extends Triggers>(
  recipe: Guard<Specs, On>,
  code: { judge: Judge<Specs, EventAt<"before", On>> } & Handlers<
    Specs,
    On,
    Exclude<Moment, "before">
  >,
): GuardHook {
  const { judge, ...handlers } = code;
  // The runtime hands each function only the events that the recipe declares.
  return { recipe, handlers, judge } as unknown as GuardHook;
}
