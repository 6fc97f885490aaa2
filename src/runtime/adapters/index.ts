import { join, resolve } from "node:path";
import type { Environment } from "../../base/programs.ts";
import type { Adapter } from "../event.ts";
import { claudeAdapter } from "./claude.ts";
import { codexAdapter } from "./codex.ts";

export const ADAPTERS = { claude: claudeAdapter, codex: codexAdapter };

export type AgentName = keyof typeof ADAPTERS;

/** No field of an event tells the agents apart, so the installed command says `--agent codex`. */
export function adapterFor(argv: string[]): Adapter {
  const name = argv[argv.indexOf("--agent") + 1];
  return Object.entries(ADAPTERS).find(([key]) => key === name)?.[1] ?? claudeAdapter;
}

export function userFolder(adapter: Adapter, env: Environment, home: string): string {
  return resolve(env[adapter.folderVariable] || join(home, adapter.folder));
}
