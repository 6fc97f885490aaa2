import { attempt, errorMessage } from "../base/errors.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { excerpt } from "../base/text.ts";
import { type Answer, alsoTelling, tellUser } from "./answers.ts";
import { type Context, contextFor, type HookProcess } from "./context.ts";
import { type HookEvent, isAboutACall, type Moment } from "./events.ts";
import type { RecipeHook } from "./hook.ts";
import { keepFolderAlive } from "./keep-alive.ts";
import { isNewToSession } from "./once.ts";
import type { Options } from "./options.ts";
import { hasOwnInstall } from "./own-install.ts";
import { type Recipe, triggersOf } from "./recipe.ts";
import type { Decision } from "./state/log.ts";
import { recorded } from "./state/outcome.ts";
import { pauseOf } from "./state/pauses.ts";
import { record } from "./state/record.ts";
import { readOptions } from "./stored-options.ts";
import { OFF_VARIABLE, switchesOff } from "./switched-off.ts";
import { USUAL_TIMEOUT } from "./triggers.ts";
import type { Reply, Wire } from "./wire.ts";

/** How far the reading of the input has got. An answer is put in these terms, even after a failure. */
interface Exchange {
  wire: Wire;
  payload: JsonObject;
  moment: Moment;
  event?: HookEvent;
  /** Why there is no event. */
  unreadable?: unknown;
}

/** Reads a hook's input and options, and gives the reply for the agent. Never throws. */
export async function respond(hook: RecipeHook, invocation: HookProcess): Promise<Reply> {
  const { recipe } = hook;
  const { options, trouble } = await readOptions(invocation.folder, recipe);
  const usual = triggersOf(recipe, options)[0]?.moment ?? "before";
  const exchange: Exchange = { wire: invocation.wires[0], payload: {}, moment: usual };
  try {
    receive(hook, invocation, exchange);
  } catch (error) {
    exchange.unreadable = error;
  }
  keepFolderAlive(invocation);
  const { event } = exchange;
  const decisions: Decision[] = [];
  const context = contextOf(recipe, invocation, exchange, options, decisions);
  if (isOff(recipe, context))
    return exchange.wire.reply(undefined, exchange.payload, exchange.moment);

  const outcome = await handle(hook, exchange, context).then(
    (answer) => ({ answer, failed: false }),
    (error) => ({ answer: failure(recipe, options, exchange.moment, error), failed: true }),
  );
  const about = { recipe: recipe.name, event };
  for (const decision of decisions) await record({ ...decision, ...about }, context);
  let answer = await recorded(outcome, about, context);
  if (trouble && isNewToSession(trouble, event?.session, invocation.temp)) {
    const news = `hookkit runs on the options that it could read. ${trouble}. Run: hookkit doctor`;
    answer = alsoTelling(answer, news);
  }
  return exchange.wire.reply(answer, exchange.payload, exchange.moment);
}

function receive(
  { recipe, handlers }: RecipeHook,
  invocation: HookProcess,
  exchange: Exchange,
): void {
  exchange.wire = wireNamed(invocation);
  exchange.payload = parsePayload(invocation.readInput());
  // Only the first agent's entries are run by others. Variables prove nothing about the caller,
  // since an agent that is started from inside another inherits them.
  const mayBeBorrowed = exchange.wire === invocation.wires[0];
  const caller =
    mayBeBorrowed && invocation.wires.find((wire) => wire.recognises?.(exchange.payload));
  if (caller) {
    exchange.wire = caller;
    if (hasOwnInstall(caller, recipe, invocation)) return;
  }
  const { wire, payload, moment: usual } = exchange;

  // People move entries to other events. There a recipe does its usual work, unless that needs a call.
  const sent = wire.momentOf(payload) ?? usual;
  const lacksACall = isAboutACall(usual) && !isAboutACall(sent);
  if (handlers[sent] || lacksACall) exchange.moment = sent;
  exchange.event = wire.read(payload, exchange.moment, invocation);
}

function wireNamed({ args, wires }: HookProcess): Wire {
  if (!args.includes("--agent")) return wires[0];
  const name = args[args.indexOf("--agent") + 1] ?? "";
  const wire = wires.find((candidate) => candidate.name === name);
  if (!wire) throw new Error(`this script knows no agent "${name}"; run hookkit update`);
  return wire;
}

function parsePayload(input: string): JsonObject {
  const text = input.trim();
  if (text === "") throw new Error("the input is empty");
  const value: unknown = attempt(() => JSON.parse(text));
  if (isObject(value)) return value;
  throw new Error(`the input is not ${value === undefined ? "valid JSON" : "a JSON object"}`);
}

function contextOf(
  recipe: Recipe,
  invocation: HookProcess,
  { wire, moment, event }: Exchange,
  options: Options,
  decisions: Decision[],
): Context {
  const trigger = triggersOf(recipe, options).find((each) => each.moment === moment);
  return contextFor(invocation, {
    wire,
    options,
    cwd: event?.cwd ?? invocation.cwd,
    timeout: trigger?.timeout ?? USUAL_TIMEOUT,
    record: (decision) => void decisions.push(decision),
  });
}

function isOff({ name }: Recipe, context: Context): boolean {
  if (switchesOff(context.env[OFF_VARIABLE], name)) return true;
  return attempt(() => pauseOf(context, name, context.root)) !== undefined;
}

async function handle(
  { recipe, handlers }: RecipeHook,
  { moment, event, unreadable }: Exchange,
  context: Context,
): Promise<Answer | undefined> {
  if (unreadable) throw unreadable;
  if (!event) return undefined;
  const isForRecipe =
    !isAboutACall(moment) ||
    triggersOf(recipe, context.options).some(({ tools }) =>
      tools.some((tool) => tool === event.kind),
    );
  return isForRecipe ? handlers[moment]?.(event, context) : undefined;
}

/** A guard that cannot judge denies. Any other failure is only told to the user. */
function failure(recipe: Recipe, options: Options, moment: Moment, error: unknown): Answer {
  const cause = excerpt(errorMessage(error), 400);
  const failsClosed = recipe.guard && moment === "before" && !options.failOpen;
  return failsClosed
    ? { kind: "deny", text: `${recipe.name} cannot judge this call: ${cause}. Tell the user.` }
    : tellUser(`hookkit ${recipe.name} failed: ${cause}`);
}
