import { join } from "node:path";
import { packageManagerOf, RECIPES } from "../../recipes/index.ts";
import type { Agent } from "../agents/agent.ts";
import { AGENTS, DEFAULT_AGENT } from "../agents/index.ts";
import { userBase } from "../agents/sites.ts";
import { signOf } from "../agents/sources.ts";
import { attempt } from "../base/errors.ts";
import { kindOf, readText } from "../base/files.ts";
import { shown, type Workspace } from "../settings/workspace.ts";

/** What a project is made of, as far as the choice of recipes depends on it. Nothing in it is run. */
export interface ProjectFacts {
  /** Each agent in use, with the file or folder that shows it. */
  agents: Map<Agent, string | undefined>;
  formatters: string[];
  /** The `run` rules for tests-on-stop. */
  testRules: string[];
}

const RUNS_OWN_PROGRAM: Record<string, string> = {
  npm: "npx",
  pnpm: "pnpm exec",
  yarn: "yarn",
  bun: "bunx",
};

export async function readProjectFacts(workspace: Workspace): Promise<ProjectFacts> {
  const { project, env } = workspace;
  const survey = async (recipe: string): Promise<string[]> =>
    (await RECIPES.find(({ name }) => name === recipe)?.survey?.(project, env)) ?? [];
  return {
    agents: agentsInUse(workspace),
    formatters: await survey("format"),
    testRules: await survey("tests-on-stop"),
  };
}

/** The agents that the project shows. If this user has none of them, also those that the user has. */
function agentsInUse(workspace: Workspace): ProjectFacts["agents"] {
  const inHome = (agent: Agent): string | undefined => [userBase(workspace, agent)].find(kindOf);
  const isOwn = (agent: Agent): boolean => Boolean(signOf(workspace, agent) && inHome(agent));
  const hasCommonAgent = AGENTS.some(isOwn);
  const found = AGENTS.flatMap((agent) => {
    const shared = inHome(agent) && signOf(workspace, { signs: agent.sharedSigns ?? [] });
    const sign = signOf(workspace, agent) ?? shared ?? (hasCommonAgent ? undefined : inHome(agent));
    return sign ? [[agent, shown(workspace, sign)] as const] : [];
  });
  return new Map(found.length > 0 ? found : [[DEFAULT_AGENT, undefined]]);
}

/** What goes before `hookkit` in a line to copy: as a project's dependency it is not on PATH. */
export async function runnerPrefix({ project }: Workspace): Promise<string> {
  const manifest = attempt(() => JSON.parse(readText(join(project, "package.json"))));
  if (!manifest?.devDependencies?.hookkit && !manifest?.dependencies?.hookkit) return "";
  return `${RUNS_OWN_PROGRAM[(await packageManagerOf(project)).name] ?? "npx"} `;
}
