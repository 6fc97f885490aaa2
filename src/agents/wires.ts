import type { Wire } from "../api.ts";
import { claudeWire } from "./claude/wire.ts";
import { codexWire } from "./codex/wire.ts";
import { copilotWire } from "./copilot/wire.ts";
import { cursorWire } from "./cursor/wire.ts";
import { geminiWire } from "./gemini/wire.ts";

/** The part of each agent that ships with the hooks. */
export const WIRES: readonly [Wire, ...Wire[]] = [
  claudeWire,
  codexWire,
  geminiWire,
  copilotWire,
  cursorWire,
];
