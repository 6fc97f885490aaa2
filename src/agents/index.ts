import type { Agent } from "./agent.ts";
import { claude } from "./claude/index.ts";
import { codex } from "./codex/index.ts";
import { copilot } from "./copilot/index.ts";
import { cursor } from "./cursor/index.ts";
import { gemini } from "./gemini/index.ts";
import { FOLDERS } from "./launch.ts";

export const AGENTS: Agent[] = [claude, codex, gemini, copilot, cursor];

/** The names that make a folder a project's root. */
export const PROJECT_MARKERS = [
  ...AGENTS.filter(({ wire }) => wire.marksProject).map(({ folder }) => folder),
  FOLDERS.project,
  ".git",
];

/** Whom a command is for when `--agent` names nobody. */
export const DEFAULT_AGENT: Agent = claude;

/** What a command line ends in to be for this agent. */
export function agentFlag({ name }: { name: string }): string {
  return name === DEFAULT_AGENT.name ? "" : ` --agent ${name}`;
}

export function otherAgents(agent: { name: string }): Agent[] {
  return AGENTS.filter(({ name }) => name !== agent.name);
}
