import type { Agent } from "./agent.ts";
import { claudeSimulator } from "./claude/simulator.ts";
import { codexSimulator } from "./codex/simulator.ts";
import { copilotSimulator } from "./copilot/simulator.ts";
import { cursorSimulator } from "./cursor/simulator.ts";
import { geminiSimulator } from "./gemini/simulator.ts";
import type { Simulator } from "./simulator.ts";

/** Apart from the agents themselves, so that running hooks do not carry them. */
const SIMULATORS: Record<string, Simulator> = {
  claude: claudeSimulator,
  codex: codexSimulator,
  gemini: geminiSimulator,
  copilot: copilotSimulator,
  cursor: cursorSimulator,
};

export function simulatorOf({ name }: Agent): Simulator {
  return SIMULATORS[name] as Simulator;
}
