import type { Agent } from "../agents/agent.ts";
import type { Finished, Verdict } from "../agents/reading.ts";
import type { JsonObject } from "../base/json.ts";
import { positionIn } from "../settings/documents/tree.ts";
import { describeHandler, type Handler } from "../settings/source.ts";
import { eventOf } from "../settings/vocabulary.ts";
import { shown, type Workspace } from "../settings/workspace.ts";
import type { Simulation } from "../simulate/simulate.ts";

interface ListedHandler {
  file: string;
  line: number;
  matcher: string | null;
  type: unknown;
  command: string;
  /** Of the recipes that an entry serves, the first that answered. */
  recipe: string | null;
  recipes: string[];
}

interface RanHandler extends ListedHandler, Omit<Finished, "exitCode"> {
  exitCode: number | null;
  verdict: Verdict;
  failure: string | null;
  traps: string[];
}

/** What `hookkit test --json` prints, and what its text is made from. */
export interface SimulationReport {
  agent: string;
  event: string;
  verdict: Verdict;
  meaning: string;
  model: string[];
  user: string[];
  updatedInput: JsonObject | null;
  handlers: RanHandler[];
  notRun: (ListedHandler & { why: string })[];
  notes: string[];
  payload: JsonObject;
}

const MEANINGS = {
  allow: "the call goes ahead without a permission prompt",
  ask: "the user is asked",
  defer: "the call waits for the program that runs the agent",
  stop: "the agent stops its turn",
};

function meaningOf(agent: Agent, event: string, { verdict, ran }: Simulation): string {
  if (verdict === "pass") return meaningOfPass(ran);
  return verdict === "block" ? meaningOfBlock(agent, event) : MEANINGS[verdict];
}

function meaningOfPass(ran: Simulation["ran"]): string {
  if (ran.some(({ reading }) => reading.failure)) return "a hook failed, which blocks nothing";
  return ran.length > 0 ? "no hook blocks it" : "no hook ran; `hookkit doctor` may know why";
}

function meaningOfBlock(agent: Agent, event: string): string {
  const { feedsBack, matches, role } = eventOf(agent, event) ?? {};
  if (feedsBack) return "the tool has already run, and the model gets the reason";
  if (role === "stop") return "the agent keeps going";
  if (role === "prompt") return "the prompt never reaches the model";
  return matches === "tool_name" || role === "before-tool"
    ? "the call is denied"
    : "it does not go ahead";
}

export function simulationJson(
  workspace: Workspace,
  agent: Agent,
  simulation: Simulation,
): SimulationReport {
  const { event, payload } = simulation;
  const servedBy = (handler: Handler): string[] => simulation.recipes.get(handler) ?? [];
  const listed = (handler: Handler, output = ""): ListedHandler => ({
    file: shown(workspace, handler.source.file),
    line: positionIn(handler.source.text, handler.node.start).line,
    matcher: handler.matcher ?? null,
    type: handler.type ?? null,
    command: describeHandler(handler),
    recipe: servedBy(handler).find((name) => output.includes(name)) ?? servedBy(handler)[0] ?? null,
    recipes: servedBy(handler),
  });
  return {
    agent: agent.name,
    event,
    verdict: simulation.verdict,
    meaning: meaningOf(agent, event, simulation),
    model: simulation.toModel,
    user: simulation.toUser,
    updatedInput: simulation.updatedInput ?? null,
    handlers: simulation.ran.map(({ handler, run, reading }) => ({
      ...listed(handler, run.stdout),
      ...run,
      exitCode: run.exitCode ?? null,
      verdict: reading.verdict,
      failure: reading.failure ?? null,
      traps: reading.traps,
    })),
    notRun: simulation.notRun.map(({ handler, why }) => ({ ...listed(handler), why })),
    notes: simulation.notes,
    payload,
  };
}
