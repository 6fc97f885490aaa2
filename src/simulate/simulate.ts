import type { Agent } from "../agents/agent.ts";
import type { JsonObject } from "../base/json.ts";
import { loadSources } from "../settings/discover.ts";
import { agentEnv } from "../settings/environment.ts";
import { settingsEnv } from "../settings/invocation.ts";
import { droppingFault, type Handler, type Source } from "../settings/source.ts";
import { trustOf } from "../settings/trust.ts";
import { shownAt, type Workspace } from "../settings/workspace.ts";
import { type Reading, readAnswer, VERDICTS, type Verdict } from "./answer.ts";
import { type Finished, runHandler } from "./run.ts";
import { type Passed, select } from "./select.ts";

export interface Ran {
  handler: Handler;
  run: Finished;
  reading: Reading;
}

export interface Simulation {
  verdict: Verdict;
  toModel: string[];
  toUser: string[];
  updatedInput: JsonObject | undefined;
  ran: Ran[];
  notRun: Passed[];
  /** What bears on the outcome besides the handlers. */
  notes: string[];
}

/** Sends one event through the hooks configured here, as the agent would. */
export async function simulate(
  workspace: Workspace,
  agent: Agent,
  payload: JsonObject,
): Promise<Simulation> {
  const sources = await loadSources(workspace, [agent]);
  const { chosen, passed } = select(workspace, sources, payload);
  const commands = chosen.filter(({ fields }) => fields.type === "command");
  const others = chosen
    .filter((handler) => !commands.includes(handler))
    .map((handler) => ({ handler, why: "it matches, but only command handlers are run" }));

  // hookkit may itself be running inside an agent, whose variables are not this one's.
  const { CLAUDE_PROJECT_DIR: _, CLAUDE_PLUGIN_ROOT: __, ...inherited } = agentEnv(workspace);
  const env = { ...inherited, ...settingsEnv(sources) };
  const ran = await Promise.all(
    commands.map(async (handler) => {
      const run = await runHandler(workspace, handler, payload, env);
      return { handler, run, reading: readAnswer(handler, run) };
    }),
  );

  const readings = ran.map(({ reading }) => reading);
  const given = new Set(readings.map(({ verdict }) => verdict));
  // Stopping the session does not let through a call that another hook denied.
  if (given.has("block") && !String(payload.hook_event_name).endsWith("Stop")) given.delete("stop");
  return {
    verdict: VERDICTS.findLast((verdict) => given.has(verdict)) ?? "pass",
    toModel: readings.flatMap(({ toModel }) => toModel),
    toUser: readings.flatMap(({ toUser }) => toUser),
    updatedInput: readings.findLast(({ updatedInput }) => updatedInput)?.updatedInput,
    ran,
    notRun: [...others, ...passed],
    notes: notesOn(workspace, sources, commands),
  };
}

function notesOn(workspace: Workspace, sources: Source[], handlers: Handler[]): string[] {
  const dropped = sources.flatMap((source) => {
    const fault = droppingFault(source);
    if (!fault) return [];
    const place = shownAt(workspace, source, fault.offset);
    return `${source.agent.title} drops the whole file. ${place}: ${fault.message}.`;
  });
  const untrusted = handlers.some(
    (handler) => handler.source.agent.needsTrust && trustOf(handler, sources) !== "trusted",
  );
  const trust = "Codex itself skips these hooks until you trust them in /hooks.";
  const needsRoot =
    workspace.cwd !== workspace.project &&
    handlers.some(({ source }) => source.origin === "project" && source.agent.name === "claude");
  const root =
    "This assumes a session started at the project's root. Claude Code started in this folder would not load the project's hooks.";
  return [...dropped, ...(untrusted ? [trust] : []), ...(needsRoot ? [root] : [])];
}
