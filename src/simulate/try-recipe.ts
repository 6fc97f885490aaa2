import { homedir, tmpdir } from "node:os";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Agent } from "../agents/agent.ts";
import type { Moment } from "../agents/events.ts";
import { AGENTS, DEFAULT_AGENT } from "../agents/index.ts";
import { simulatorOf } from "../agents/simulators.ts";
import type { JsonObject } from "../base/json.ts";
import { realPath } from "../base/real-path.ts";
import { named } from "../base/suggest.ts";
import { packageFile } from "../install/package-files.ts";
import { configOf } from "../run/config.ts";
import type { Catalogue } from "../run/process.ts";
import { catalogueOf, TRIAL_VARIABLE } from "../run/process.ts";
import type { Example, Judgement, StopAnswer, Trial, TrialSettings } from "../run/public.ts";
import type { Recipe } from "../run/recipe.ts";
import { outcomesOf } from "../run/respond.ts";
import { EVERYTHING } from "../run/team/record.ts";
import { eventForCall, sampleOf, toolField } from "./payload.ts";

// Sends one event to one recipe, through an agent's own payload and the same steps as in a hook.

type RecipeSays = Judgement & StopAnswer;

const SAID = ["deny", "ask", "tell", "notice", "keepGoing"] as const;

/** The helper that the package exports, for tests of a team's recipes. */
export function tryRecipe(
  file: string | URL,
  trial: Trial,
  settings: TrialSettings = {},
): Promise<RecipeSays> {
  const path =
    typeof file === "string" && !file.startsWith("file:") ? resolve(file) : fileURLToPath(file);
  const facts = { scope: "project", isGuard: true, handles: EVERYTHING, file: path } as const;
  return send(basename(path, ".mjs"), facts, trial, settings);
}

export function tryBuiltIn(
  recipe: Recipe,
  trial: Trial,
  settings: TrialSettings,
): Promise<RecipeSays> {
  return send(
    recipe.name,
    catalogueOf([recipe])[recipe.name] as Catalogue[string],
    trial,
    settings,
    recipe,
  );
}

async function send(
  name: string,
  facts: Catalogue[string],
  trial: Trial,
  settings: TrialSettings,
  recipe?: Recipe,
): Promise<RecipeSays> {
  const [agent = DEFAULT_AGENT] = named("agent", AGENTS, settings.agent ? [settings.agent] : []);
  const cwd = realPath(resolve(settings.cwd ?? "."));
  const variables = Object.entries(process.env).filter(
    ([key]) => !AGENTS.some((each) => each.variables.includes(key)),
  );
  const started = performance.now();
  const outcomes = await outcomesOf({
    agent: agent.name,
    only: name,
    // A failure is then a notice, and is not taken for a denial.
    config: configOf({
      agents: [agent.name],
      recipes: { [name]: { ...settings.options, failOpen: true } },
    }),
    catalogue: { [name]: facts },
    load: () => recipe as Recipe,
    folder: packageFile("dist/folder"),
    env: { ...Object.fromEntries(variables), [TRIAL_VARIABLE]: "1" },
    cwd,
    home: homedir(),
    temp: tmpdir(),
    readInput: () => JSON.stringify(payloadOf(agent, trial, cwd)),
    elapsed: () => performance.now() - started,
  });
  const failure = outcomes.find(({ failed }) => failed)?.answer.notice;
  if (failure)
    throw new Error(failure.replace(/^hookkit \S+ failed: |\.? To go on without it.*/g, ""));
  const said = SAID.map((key) => [
    key,
    outcomes.flatMap(({ answer }) => answer[key] ?? []).join(" "),
  ]);
  return Object.fromEntries(said.filter(([, text]) => text));
}

function payloadOf(agent: Agent, trial: Trial, cwd: string): JsonObject {
  const sample = (event: string, call?: Example): JsonObject =>
    simulatorOf(agent).payload(sampleOf({ cwd, project: cwd }, event, call));
  const eventAt = (moment: Moment): string =>
    agent.bind({ moment, tools: ["other"], failuresToo: false, timeout: 0 })[0]?.event ?? "";
  if ("sessionStart" in trial)
    return { ...sample(eventAt("sessionStart")), source: trial.sessionStart };
  if ("prompt" in trial) return { ...sample(eventAt("prompt")), prompt: trial.prompt };
  if ("stop" in trial) return sample(eventAt("stop"));
  if ("tool" in trial) {
    const { tool, input = {} } = trial;
    const payload = sample(eventForCall(agent, { write: "" }));
    return {
      ...payload,
      ...(toolField(payload) === "toolName"
        ? { toolName: tool, toolArgs: input }
        : { tool_name: tool, tool_input: input }),
    };
  }
  if (!["bash", "write", "read"].some((key) => key in trial))
    throw new Error("An event needs one of bash, write, read, tool, sessionStart, prompt or stop.");
  const { output, ...call } = trial;
  if (output === undefined) return sample(eventForCall(agent, call), call);
  return simulatorOf(agent).payload({
    ...sampleOf({ cwd, project: cwd }, eventAt("after"), call),
    output,
  });
}
