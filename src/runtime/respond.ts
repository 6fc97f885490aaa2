import { attempt, errorMessage } from "../base/errors.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { excerpt } from "../base/text.ts";
import { type Answer, alsoTelling, tellUser } from "./answers.ts";
import { contextFor, type Invocation } from "./context.ts";
import { type HookEvent, isAboutACall, type Moment } from "./events.ts";
import type { Hook } from "./hook.ts";
import { keepFolderAlive } from "./keep-alive.ts";
import { isNewToSession } from "./once.ts";
import type { Options } from "./options.ts";
import { type Recipe, triggersOf } from "./recipe.ts";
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
}

/** Reads a hook's input and options, and gives the reply for the agent. Never throws. */
export async function respond(hook: Hook, invocation: Invocation): Promise<Reply> {
  const { recipe } = hook;
  const { options, trouble } = await readOptions(invocation.folder, recipe);
  const usual = triggersOf(recipe, options)[0]?.moment ?? "before";
  const exchange: Exchange = { wire: invocation.wires[0], payload: {}, moment: usual };
  const isOff = switchesOff(invocation.env[OFF_VARIABLE], recipe.name);

  let answer: Answer | undefined;
  try {
    receive(hook, invocation, exchange);
    keepFolderAlive(invocation);
    if (!isOff) answer = await handle(hook, invocation, exchange, options);
  } catch (error) {
    if (!isOff) answer = failure(recipe, options, exchange.moment, error);
  }
  if (!isOff && trouble && isNewToSession(trouble, exchange.event?.session, invocation.temp)) {
    const news = `hookkit runs on the options that it could read. ${trouble}. Run: hookkit doctor`;
    answer = alsoTelling(answer, news);
  }
  return exchange.wire.reply(answer, exchange.payload, exchange.moment);
}

function receive({ handlers }: Hook, invocation: Invocation, exchange: Exchange): void {
  exchange.wire = wireNamed(invocation);
  exchange.payload = parsePayload(invocation.readInput());
  const { wire, payload, moment: usual } = exchange;

  // People move entries to other events. There a recipe does its usual work, unless that needs a call.
  const sent = wire.momentOf(payload) ?? usual;
  const lacksACall = isAboutACall(usual) && !isAboutACall(sent);
  if (handlers[sent] || lacksACall) exchange.moment = sent;
  exchange.event = wire.read(payload, exchange.moment, invocation);
}

function wireNamed({ args, wires }: Invocation): Wire {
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

async function handle(
  { recipe, handlers }: Hook,
  invocation: Invocation,
  { wire, moment, event }: Exchange,
  options: Options,
): Promise<Answer | undefined> {
  if (!event) return undefined;
  const triggers = triggersOf(recipe, options);
  const isForRecipe =
    !isAboutACall(moment) ||
    triggers.some(({ tools }) => tools.some((tool) => tool === event.kind));
  if (!isForRecipe) return undefined;
  const timeout = triggers.find((trigger) => trigger.moment === moment)?.timeout ?? USUAL_TIMEOUT;
  const context = contextFor(invocation, { wire, cwd: event.cwd, options, timeout });
  return handlers[moment]?.(event, context);
}

/** A guard that cannot judge denies. Any other failure is only told to the user. */
function failure(recipe: Recipe, options: Options, moment: Moment, error: unknown): Answer {
  const cause = excerpt(errorMessage(error), 400);
  const failsClosed = recipe.guard && moment === "before" && !options.failOpen;
  return failsClosed
    ? { kind: "deny", text: `${recipe.name} cannot judge this call: ${cause}. Tell the user.` }
    : tellUser(`hookkit ${recipe.name} failed: ${cause}`);
}
