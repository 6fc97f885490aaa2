import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import type { HookEvent, Moment } from "../agents/events.ts";
import { AGENTS, DEFAULT_AGENT } from "../agents/index.ts";
import { BELOW_ROOT } from "../agents/launch.ts";
import { attempt, errorMessage } from "../base/errors.ts";
import { readIfAble } from "../base/files.ts";
import type { JsonObject } from "../base/json.ts";
import { isObject } from "../base/json.ts";
import { withDefaults } from "./options.ts";
import type { HookProcess } from "./process.ts";
import { triggersOf } from "./recipe.ts";

/** What was read of the input. An answer is put in these terms, even after a failure. */
export interface Exchange {
  /** The agent that is calling. */
  agent: Agent;
  /** The agent whose entry was started. Some agents also run another's. */
  owner: Agent;
  payload: JsonObject;
  /** Nothing for an event that hookkit has no use for. */
  moment: Moment | undefined;
  /** An error if the input cannot be read. */
  event: HookEvent | Error | undefined;
}

export function receive(hook: HookProcess): Exchange {
  const named =
    hook.agent === BELOW_ROOT ? DEFAULT_AGENT : AGENTS.find(({ name }) => name === hook.agent);
  const owner = named ?? DEFAULT_AGENT;
  const exchange: Exchange = {
    agent: owner,
    owner,
    payload: {},
    moment: usualMoment(hook),
    event: undefined,
  };
  try {
    if (!named) throw new Error(`this folder knows no agent "${hook.agent}"; run hookkit update`);
    const payload = parsePayload(hook.readInput());
    // Variables prove nothing about the caller: an agent started from inside another inherits them.
    const guest = owner === DEFAULT_AGENT && AGENTS.find(({ wire }) => wire.recognises?.(payload));
    const agent = guest || owner;
    // People who try a recipe by hand leave the event's name out.
    const moment =
      agent.wire.momentOf(payload) ??
      (guest || payload.hook_event_name ? undefined : exchange.moment);
    if (hook.agent === BELOW_ROOT && hasOwnEntries(owner, hook))
      return { ...exchange, moment: undefined };
    Object.assign(exchange, { agent, payload, moment });
    exchange.event = moment && agent.wire.read(payload, moment, hook);
  } catch (error) {
    exchange.event = new Error(errorMessage(error));
  }
  return exchange;
}

/** Whether the session started in a folder whose own settings start hookkit. */
function hasOwnEntries({ wire, folder, files }: Agent, hook: HookProcess): boolean {
  const settings = join(wire.startFolder(hook) ?? hook.cwd, folder, files.project ?? "");
  return readIfAble(settings)?.includes("hookkit/run") ?? false;
}

function usualMoment({ only, catalogue, load }: HookProcess): Moment {
  const recipe = only !== undefined && only in catalogue ? attempt(() => load(only)) : undefined;
  return (recipe && triggersOf(recipe, withDefaults(recipe.options))[0]?.moment) ?? "before";
}

function parsePayload(input: string): JsonObject {
  const text = input.trim();
  if (text === "") throw new Error("the input is empty");
  const value: unknown = attempt(() => JSON.parse(text));
  if (isObject(value)) return value;
  throw new Error(`the input is not ${value === undefined ? "valid JSON" : "a JSON object"}`);
}
