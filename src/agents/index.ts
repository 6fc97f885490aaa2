import type { Agent } from "./agent.ts";
import { claude } from "./claude/index.ts";
import { codex } from "./codex/index.ts";

export const AGENTS: Agent[] = [claude, codex];

export function otherAgents(agent: Agent): Agent[] {
  return AGENTS.filter((other) => other !== agent);
}
