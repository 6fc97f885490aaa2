import type { Wire } from "../runtime/index.ts";
import { claudeWire } from "./claude/wire.ts";
import { codexWire } from "./codex/wire.ts";

/** The part of each agent that ships with the hooks. Installed, this is lib/agents. */
export const WIRES: readonly [Wire, ...Wire[]] = [claudeWire, codexWire];
