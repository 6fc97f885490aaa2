import { join } from "node:path";
import type { Call, HookEvent, Moment } from "../agents/events.ts";
import { isCall } from "../agents/events.ts";
import { USUAL_TIMEOUT } from "../agents/triggers.ts";
import { once } from "../base/collections.ts";
import { attempt, errorMessage } from "../base/errors.ts";
import { excerpt, sentence } from "../base/text.ts";
import type { Analysis } from "../shell/index.ts";
import { analysisOf } from "./calls.ts";
import { CONFIG_FILE } from "./config.ts";
import type { Context, Shared } from "./context.ts";
import type { Exchange } from "./exchange.ts";
import { beforeDeadline, inTime } from "./guard/deadline.ts";
import { lockoutIn } from "./guard/lockout.ts";
import { tamperingIn } from "./guard/tampering.ts";
import type { Delivery } from "./handlers.ts";
import { deliveriesOf, handlerAt } from "./handlers.ts";
import type { Outcome } from "./merge.ts";
import { optionProblems, withDefaults } from "./options.ts";
import type { HookProcess } from "./process.ts";
import type { Options } from "./public.ts";
import type { Recipe, RecipeAnswer } from "./recipe.ts";
import type { Selected, Selection } from "./selection.ts";
import { selectRecipes } from "./selection.ts";
import { clientCommand } from "./sessions/processes.ts";
import { secretsAround, sharedContext } from "./shared-context.ts";
import type { Decision } from "./state/log.ts";
import { askTeamRecipes } from "./team/ask.ts";

// One event on its way through the recipes. Each is asked in turn, and its failure is its own.

/** How long before the agent's timeout a hook must have answered. */
const MARGIN_MS = 2000;

/** One event on its way. */
export interface Round {
  exchange: Exchange & { moment: Moment };
  event: HookEvent | undefined;
  selection: Selection;
  builtIn: Loaded[];
  shared: Omit<Context, "options" | "record">;
  outcomes: Outcome[];
  /** For the log. */
  decisions: (Decision & { recipe: string })[];
}

export function openRound(hook: HookProcess, exchange: Round["exchange"]): Round {
  const { agent, moment } = exchange;
  const event = exchange.event instanceof Error ? undefined : exchange.event;
  const base = sharedContext(hook, agent, event);
  const selection = selectRecipes(hook, exchange, base);
  const builtIn = selection.recipes.flatMap((each) =>
    each.file ? [] : load(each, hook, selection),
  );
  const timeouts = builtIn.map(({ recipe, options }) => recipe.timeouts?.(options)[moment] ?? 0);
  const deadline = Math.max(USUAL_TIMEOUT, ...timeouts) * 1000 - MARGIN_MS;
  const sandboxOf = once((where: Shared) =>
    where.trial
      ? undefined
      : agent.wire.sandbox?.({
          ...where,
          transcript: event?.transcript,
          client: clientCommand(where),
        }),
  );
  return {
    exchange,
    builtIn,
    event,
    selection,
    shared: {
      ...base,
      optionsOf: selection.optionsOf,
      secrets: secretsAround(base, selection.optionsOf("protect-secrets")),
      sandbox: () => sandboxOf(base),
      analysis: NO_ANALYSIS,
      timeLeft: () => deadline - hook.elapsed(),
    },
    outcomes: [],
    decisions: [],
  };
}

const NO_ANALYSIS: Analysis = { runs: [], changes: [], reads: [], gaveUp: [] };

interface Loaded extends Selected {
  recipe: Recipe;
  options: Options;
}

/** A recipe whose file is missing or broken is skipped, so that nobody is locked out. */
function load(selected: Selected, hook: HookProcess, { problems }: Selection): Loaded[] {
  const { name, stored } = selected;
  const recipe = attempt(() => hook.load(name));
  if (!recipe?.options) {
    problems.push(
      `${join(hook.folder, "recipes", name)} is missing or broken, so ${name} is skipped`,
    );
    return [];
  }
  const wrong = optionProblems(recipe.options, stored).find(
    ({ key = "" }) => key in recipe.options,
  );
  if (wrong) problems.push(`${name} uses a default, since in ${CONFIG_FILE} ${wrong.problem}`);
  return [{ ...selected, recipe, options: withDefaults(recipe.options, stored) }];
}

export async function askAll(round: Round): Promise<void> {
  const { builtIn, exchange, event, selection, shared, outcomes } = round;
  const { moment } = exchange;
  const guards = moment === "before" ? selection.guards : [];
  const team = selection.recipes.filter(({ file }) => file);
  const everyone = [...new Set([...guards, ...selection.recipes])];
  if (everyone.length === 0) return;
  let deliveries: Delivery[];
  try {
    if (!event) throw exchange.event;
    deliveries = inTime(shared.timeLeft(), () => {
      // After a command, the disk is no longer as the analysis would need it.
      if (isCall(event) && (moment === "before" || event.kind === "edit")) {
        shared.analysis = analysisOf(event, shared);
      }
      const [guard] = guards;
      if (guard && isCall(event)) outcomes.push(...selfDefence(guard, event, round));
      return deliveriesOf(event, moment, shared);
    });
  } catch (error) {
    outcomes.push(...everyone.map((each) => failure(each, error, round)));
    return;
  }
  for (const each of builtIn) {
    const attempted: Delivery[] =
      moment === "before" && event.kind === "shell" ? [[["attempt"], event]] : [];
    for (const [path, input] of [...deliveries, ...attempted]) {
      const handler = handlerAt(each.recipe, path);
      if (handler) await hear(each, round, () => handler(input, contextOf(each, round)));
    }
  }
  for (const [each, answer] of askTeamRecipes(team, deliveries, shared)) {
    outcomes.push(
      answer instanceof Error ? failure(each, answer, round) : outcomeOf(each, answer, round),
    );
  }
}

/** What every guard denies for hookkit's own sake. */
function selfDefence(guard: Selected, call: Call, round: Round): Outcome[] {
  const tampering = tamperingIn(call, round.shared, round.selection.mayBeGuard);
  if (tampering) return [{ recipe: guard.name, answer: tampering, final: true }];
  const lockout = lockoutIn(round.shared);
  return lockout ? [outcomeOf(guard, lockout, round)] : [];
}

function contextOf({ name, options }: Loaded, { shared, selection, decisions }: Round): Context {
  return {
    ...shared,
    sandbox: () => (selection.mayLeaveSandbox(name) ? undefined : shared.sandbox()),
    options,
    record: (decision) => decisions.push({ ...decision, recipe: name }),
  };
}

/** Runs a piece of a recipe within the time that is left. Its failure is its own alone. */
export async function hear(selected: Selected, round: Round, work: () => unknown): Promise<void> {
  try {
    const answer = (await beforeDeadline(round.shared.timeLeft, work)) as RecipeAnswer | undefined;
    if (answer) round.outcomes.push(outcomeOf(selected, answer, round));
  } catch (error) {
    round.outcomes.push(failure(selected, error, round));
  }
}

function outcomeOf(
  { name, stored }: Selected,
  answer: RecipeAnswer,
  { exchange, shared }: Round,
): Outcome {
  const { wire, env } = shared;
  const isAttended = !shared.trial && wire.showsPrompts?.(exchange.payload, env);
  const wantsTo = stored.ask === "auto" ? isAttended : stored.ask === true;
  const isQuestion = wantsTo || (answer.ask && !answer.deny);
  return { recipe: name, answer, asks: Boolean(wire.asks && isQuestion) };
}

/** A guard that cannot judge denies. Any other failure is only told to the user. */
function failure({ name, isGuard, stored, file }: Selected, error: unknown, round: Round): Outcome {
  const cause = excerpt(errorMessage(error), 400);
  const wayOut = file ? ` To go on without it, run \`${round.shared.cli} pause ${name}\`.` : "";
  const failsClosed = isGuard && round.exchange.moment === "before" && stored.failOpen !== true;
  const answer = failsClosed
    ? { deny: `cannot judge this call: ${sentence(cause)}`, instead: `Tell the user.${wayOut}` }
    : { notice: `hookkit ${name} failed: ${wayOut ? sentence(cause) + wayOut : cause}` };
  return { recipe: name, answer, failed: true };
}
