import { resolve } from "node:path";
import { text as readAll } from "node:stream/consumers";
import type { Trial } from "../../../recipes/recipe.ts";
import { type Agent, eventOf } from "../../agents/agent.ts";
import { readText } from "../../base/files.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { systemReason } from "../../base/read-file.ts";
import { Refusal, UsageError } from "../../base/refusal.ts";
import { parseJson } from "../../documents/json.ts";
import { positionIn } from "../../documents/tree.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { overlay, samplePayload } from "../../simulate/payload.ts";
import { simulate } from "../../simulate/simulate.ts";
import { agentsNamed, type Flags, requireEvent } from "../flags.ts";
import { simulationLines } from "../formats/simulation-text.ts";
import { print, printError, printJson } from "../output.ts";
import { simulationJson } from "../simulation.ts";

export interface TestFlags extends Flags {
  bash?: string;
  write?: string;
  event?: string;
  payload?: string;
  expect?: "block" | "pass";
}

export async function test(workspace: Workspace, flags: TestFlags): Promise<number> {
  const own = flags.payload === undefined ? {} : await readPayload(workspace, flags.payload);
  const tries = agentsNamed(flags, "claude").map((agent) => ({
    agent,
    payload: payloadFor(workspace, agent, own, flags),
  }));
  // Hooks run in groups of their own, which Ctrl-C does not reach. Exiting ends them.
  process.setMaxListeners(0).once("SIGINT", () => process.exit(130));

  const results = [];
  for (const { agent, payload } of tries) {
    results.push(
      simulationJson(workspace, agent, payload, await simulate(workspace, agent, payload)),
    );
  }
  if (flags.json) printJson(results.length === 1 ? results[0] : results);
  else print(results.map((result) => simulationLines(result).join("\n")).join("\n\n"));

  const missed = results.find(
    ({ verdict }) => flags.expect && flags.expect !== (verdict === "allow" ? "pass" : verdict),
  );
  if (missed) printError(`Expected ${flags.expect}, got ${missed.verdict}.`);
  return missed ? 1 : 0;
}

function payloadFor(
  workspace: Workspace,
  agent: Agent,
  own: JsonObject,
  flags: TestFlags,
): JsonObject {
  const { bash } = flags;
  const write = flags.write?.replace(/^~(?=\/)/, () => workspace.home);
  const trial: Trial | undefined =
    bash !== undefined ? { bash } : write !== undefined ? { write } : undefined;
  const inPayload = typeof own.hook_event_name === "string" ? own.hook_event_name : undefined;
  const event = flags.event ?? inPayload ?? (trial || own.tool_name ? "PreToolUse" : undefined);
  if (event === undefined) {
    throw new UsageError('Say what to send: --bash "<command>", --write <file> or --event <name>.');
  }
  requireEvent(agent, event);
  if (trial && eventOf(agent, event)?.matches !== "tool_name") {
    throw new UsageError(
      `${event} is not about a tool call, so it takes neither --bash nor --write.`,
    );
  }
  return {
    ...overlay(samplePayload(agent, event, workspace.cwd, trial), own),
    hook_event_name: event,
  };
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
