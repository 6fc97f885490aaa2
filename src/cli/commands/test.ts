import { resolve } from "node:path";
import { text as readAll } from "node:stream/consumers";
import type { Agent } from "../../agents/agent.ts";
import type { Sample } from "../../agents/simulator.ts";
import { Refusal, UsageError } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { systemReason } from "../../base/read-file.ts";
import type { Example } from "../../run/public.ts";
import { parseJson } from "../../settings/documents/json.ts";
import { positionIn } from "../../settings/documents/tree.ts";
import { eventFor, eventOf } from "../../settings/vocabulary.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { sampleOf, toolField } from "../../simulate/payload.ts";
import { simulate } from "../../simulate/simulate.ts";
import { agentsNamed, type Flags, requireEvent } from "../flags.ts";
import { simulationLines } from "../formats/simulation-text.ts";
import { print, printError, printJson } from "../output.ts";
import { simulationJson } from "../simulation.ts";
import { testRecipe } from "./test-recipe.ts";

export interface TestFlags extends Flags {
  recipe?: string;
  bash?: string;
  write?: string;
  read?: string;
  event?: string;
  payload?: string;
  expect?: "block" | "pass";
}

export async function test(workspace: Workspace, flags: TestFlags): Promise<number> {
  if (flags.recipe !== undefined) return testRecipe(workspace, flags.recipe, flags);
  const own = flags.payload === undefined ? {} : await readPayload(workspace, flags.payload);
  const tries = agentsNamed(flags, "default").map((agent) => ({
    agent,
    sample: sampleFor(workspace, agent, own, flags),
  }));
  // Hooks run in groups of their own, which Ctrl-C does not reach. Exiting ends them.
  process.setMaxListeners(0);
  process.once("SIGINT", () => process.exit(130));

  const results = [];
  for (const { agent, sample } of tries) {
    results.push(simulationJson(workspace, agent, await simulate(workspace, agent, sample, own)));
  }
  if (flags.json) printJson(results.length === 1 ? results[0] : results);
  else print(results.map((result) => simulationLines(result).join("\n")).join("\n\n"));

  const missed = results.find(
    ({ verdict }) => flags.expect && flags.expect !== (verdict === "allow" ? "pass" : verdict),
  );
  if (missed) printError(`Expected ${flags.expect}, got ${missed.verdict}.`);
  return missed ? 1 : 0;
}

function trialOf({ home }: Workspace, { bash, write, read }: TestFlags): Example | undefined {
  const path = (written: string): string => written.replace(/^~(?=\/)/, () => home);
  if (bash !== undefined) return { bash };
  if (write !== undefined) return { write: path(write) };
  return read === undefined ? undefined : { read: path(read) };
}

function sampleFor(workspace: Workspace, agent: Agent, own: JsonObject, flags: TestFlags): Sample {
  const trial = trialOf(workspace, flags);
  const inPayload = typeof own.hook_event_name === "string" ? own.hook_event_name : undefined;
  const usual = trial || toolField(own) ? eventFor(agent, "before-tool") : undefined;
  const event = flags.event ?? inPayload ?? usual;
  if (event === undefined) {
    throw new UsageError(
      'Say what to send: --bash "<command>", --write <file>, --read <file> or --event <name>.',
    );
  }
  requireEvent(agent, event);
  const { matches, role } = eventOf(agent, event) ?? {};
  if (trial && matches !== "tool_name" && role !== "before-tool" && role !== "after-tool") {
    throw new UsageError(
      `${event} is not about a tool call, so it takes no --bash, --write or --read.`,
    );
  }
  return sampleOf(workspace, event, trial);
}

async function readPayload({ cwd }: Workspace, file: string): Promise<JsonObject> {
  const name = file === "-" ? "The payload on stdin" : file;
  let text: string;
  try {
    text = file === "-" ? await readAll(process.stdin) : readText(resolve(cwd, file));
  } catch (error) {
    throw new Refusal(`${name} cannot be read: ${systemReason(error)}.`);
  }
  const { root, error } = parseJson(text);
  if (error) {
    throw new Refusal(
      `${name}, line ${positionIn(text, error.offset).line}: not valid JSON (${error.message}).`,
    );
  }
  if (!isObject(root?.value)) throw new Refusal(`${name} must be a JSON object.`);
  return root.value;
}
