import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { AGENTS } from "../agents/index.ts";
import { type Finished, type Reading, VERDICTS, type Verdict } from "../agents/reading.ts";
import type { Sample } from "../agents/simulator.ts";
import { simulatorOf } from "../agents/simulators.ts";
import { sitesOf } from "../agents/sites.ts";
import { loadBorrowed, loadSources } from "../agents/sources.ts";
import type { JsonObject } from "../base/json.ts";
import type { Environment } from "../base/programs.ts";
import { coversSubfolders, onlyStartsHookkit } from "../install/entries/command.ts";
import { findInstalled, type Installed, recipeNames } from "../install/installed.ts";
import { absences, describeAbsence, gapOf } from "../install/not-running.ts";
import { agentEnv } from "../settings/environment.ts";
import { settingsEnv } from "../settings/invocation.ts";
import { droppingFault, type Handler } from "../settings/source.ts";
import { eventOf, type Role } from "../settings/vocabulary.ts";
import { shownAt, type Workspace } from "../settings/workspace.ts";
import { payloadFor } from "./payload.ts";
import { runHandler } from "./run.ts";
import { type Chosen, type Passed, type SessionMoment, select } from "./select.ts";

/** Gives each of these variables a path of its own, which is gone again after `use`. */
async function withScratchPaths<Result>(
  kinds: Record<string, "file" | "folder">,
  use: (paths: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const names = Object.keys(kinds);
  if (names.length === 0) return use({});
  const folder = mkdtempSync(join(tmpdir(), "hookkit-test-"));
  try {
    for (const name of names) if (kinds[name] === "folder") mkdirSync(join(folder, name));
    return await use(Object.fromEntries(names.map((name) => [name, join(folder, name)])));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

interface Ran {
  handler: Handler;
  run: Finished;
  reading: Reading;
}

export interface Simulation {
  event: string;
  payload: JsonObject;
  verdict: Verdict;
  toModel: string[];
  toUser: string[];
  updatedInput: JsonObject | undefined;
  ran: Ran[];
  notRun: Passed[];
  /** The handlers that only start hookkit, with the recipes that each serves. */
  recipes: Map<Handler, string[]>;
  /** What bears on the outcome besides the handlers. */
  notes: string[];
}

/** Sends one event through the hooks configured here, as the agent would. `own` goes over its payload. */
export async function simulate(
  workspace: Workspace,
  agent: Agent,
  sample: Sample,
  own: JsonObject,
): Promise<Simulation> {
  const setup = await setupFor(workspace, agent, sample, own);
  const { simulator, sources, payloads } = setup;
  const { chosen, passed } = select(setup);
  const ran = await runAll(
    setup,
    chosen.filter(({ handler }) => handler.type === "command"),
  );

  const payload = payloads.get(sample.event) ?? {};
  const refusal = simulator.refusal?.(workspace, payload, sources);
  const readings = ran.map(({ reading }) => reading);
  const installed = findInstalled(workspace, sitesOf(workspace, [agent]), sources);
  const below = sources
    .flatMap(({ handlers }) => handlers)
    .filter((handler) => coversSubfolders(handler) && onlyStartsHookkit(agent, handler));
  return {
    event: sample.event,
    payload,
    verdict: refusal ? "block" : combined(readings, eventOf(agent, sample.event)?.role),
    toModel: readings.flatMap(({ toModel }) => toModel),
    toUser: readings.flatMap(({ toUser }) => toUser),
    updatedInput: readings.findLast(({ updatedInput }) => updatedInput)?.updatedInput,
    ran,
    notRun: [...leftOver(chosen, ran), ...passed],
    recipes: new Map([
      ...recipeNames(installed),
      ...below.map((handler): [Handler, string[]] => [handler, ["subfolders"]]),
    ]),
    notes: [
      ...(refusal ? [refusal] : []),
      ...notesOn(setup, ran),
      ...offHere(setup, agent, installed, ran),
    ],
  };
}

async function setupFor(
  workspace: Workspace,
  agent: Agent,
  sample: Sample,
  own: JsonObject,
): Promise<SessionMoment> {
  const simulator = simulatorOf(agent);
  const payloads = new Map(
    (simulator.firesWith?.(sample) ?? [sample.event]).map((event) => [
      event,
      payloadFor(simulator, { ...sample, event }, own),
    ]),
  );
  const sources = [
    ...(await loadSources(workspace, [agent])),
    ...(await loadBorrowed(workspace, [agent])),
  ];
  return { workspace, simulator, payloads, sources };
}

function combined(readings: Reading[], role: Role | undefined): Verdict {
  const given = new Set(readings.map(({ verdict }) => verdict));
  // Stopping the session does not let through a call that another hook denied.
  if (given.has("block") && role !== "stop") given.delete("stop");
  return VERDICTS.findLast((verdict) => given.has(verdict)) ?? "pass";
}

function leftOver(chosen: Chosen[], ran: Ran[]): Passed[] {
  const started = new Set(ran.map(({ handler }) => handler));
  return chosen
    .filter(({ handler }) => !started.has(handler))
    .map(({ handler }) => ({
      handler,
      why:
        handler.type === "command"
          ? "an earlier hook has denied the call"
          : "it matches, but only command handlers are run",
    }));
}

async function runAll(setup: SessionMoment, commands: Chosen[]): Promise<Ran[]> {
  const { workspace, simulator, sources } = setup;
  const env = { ...withoutAgentVariables(agentEnv(workspace)), ...settingsEnv(sources) };
  const runOne = async ({ handler, payload }: Chosen): Promise<Ran> => {
    const run = await withScratchPaths(simulator.scratchPaths?.(handler) ?? {}, (paths) =>
      runHandler(workspace, handler, payload, { ...env, ...paths }),
    );
    return { handler, run, reading: simulator.readAnswer(handler, run) };
  };
  if (!simulator.skipsRest) return Promise.all(commands.map(runOne));

  const ran: Ran[] = [];
  for (const command of commands) {
    const last = await runOne(command);
    ran.push(last);
    if (simulator.skipsRest(last.handler, last.reading)) break;
  }
  return ran;
}

/** hookkit may itself be running inside an agent, whose variables are not this one's. */
function withoutAgentVariables(env: Environment): Environment {
  const names = AGENTS.flatMap(({ variables }) => variables);
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
}

function notesOn({ workspace, simulator, sources }: SessionMoment, ran: Ran[]): string[] {
  const dropped = sources.flatMap((source) => {
    const fault = droppingFault(source);
    if (!fault) return [];
    const place = shownAt(workspace, source, fault.offset);
    return `${source.agent.title} drops the whole file. ${place}: ${fault.message}.`;
  });
  const handlers = ran.map(({ handler }) => handler);
  return [...dropped, ...(simulator.notes?.(workspace, handlers, sources) ?? [])];
}

/** The verdict is that of a session started at the project's root, which may not hold here. */
function offHere(
  { workspace, sources }: SessionMoment,
  agent: Agent,
  installed: Installed[],
  ran: Ran[],
): string[] {
  const recipes = absences(workspace, installed, sources).map(describeAbsence);
  const own = new Set(installed.flatMap(({ handlers }) => handlers));
  const others = sitesOf(workspace, [agent]).flatMap((site) => {
    const gap = gapOf(workspace, { site });
    const hasRun = ran.some(
      ({ handler }) => handler.source.file === site.settings && !own.has(handler),
    );
    return gap && hasRun
      ? `The ${site.scope} hooks are off for ${agent.title} started here: ${gap.why}.`
      : [];
  });
  return recipes.length > 0 ? recipes : others;
}
