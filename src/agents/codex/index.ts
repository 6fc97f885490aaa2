import { execFileSync } from "node:child_process";
import { inSystemShell, timeoutOr } from "../../settings/invocation.ts";
import type { Handler, Invocation, Source, Switch } from "../../settings/source.ts";
import { switchesIn } from "../../settings/switches.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Agent } from "../agent.ts";
import { bind, LONGEST_ENDING } from "./bind.ts";
import { entries } from "./entries.ts";
import { launch } from "./launch.ts";
import { loader } from "./loader.ts";
import { sources } from "./sources.ts";
import { progressIn, tokensIn } from "./transcript.ts";
import { review } from "./trust.ts";
import { vocabulary } from "./vocabulary.ts";
import { watch } from "./watch.ts";
import { codexWire } from "./wire.ts";

function offSwitch({ origin }: Source, loaded: Source[]): Switch | undefined {
  const managed = loaded.filter((source) => source.origin === "managed" && origin !== "managed");
  return [
    ...["hooks", "codex_hooks"].flatMap((key) =>
      switchesIn(loaded, ["features", key], false, `[features] ${key} = false`),
    ),
    ...switchesIn(managed, ["allow_managed_hooks_only"], true, "allow_managed_hooks_only = true"),
  ][0];
}

/** Codex's hooks stay in the folder where the session started. Only a plugin's get a variable. */
function invocation({ project }: Workspace, handler: Handler): Invocation {
  const { pluginRoot } = handler.source;
  const variables = pluginRoot ? { PLUGIN_ROOT: pluginRoot, CLAUDE_PLUGIN_ROOT: pluginRoot } : {};
  return { ...inSystemShell(handler), cwd: project, variables };
}

function secondsFor(handler: Handler): number {
  const isEnding = handler.event === "SessionEnd" || handler.event === "Interrupt";
  return Math.min(timeoutOr(handler, 600), isEnding ? LONGEST_ENDING : Number.POSITIVE_INFINITY);
}

export const codex: Agent = {
  ...vocabulary,
  folder: codexWire.folder,
  signs: [codexWire.folder, ".codex-plugin"],
  sharedSigns: ["AGENTS.md"],
  wire: codexWire,
  bind,
  watch,
  progressIn,
  tokensIn,
  async wake({ id, inbox }, text, env) {
    execFileSync(inbox, ["queue", `--thread=${id}`, `--message=${text}`], {
      env,
      stdio: "pipe",
      timeout: 20_000,
    });
  },
  files: { user: "hooks.json", project: "hooks.json" },
  sources,
  loader,
  entries,
  launch,
  review,
  trustStep: () => "Codex runs a new or changed hook only after you trust it in /hooks.",
  offSwitch,
  shell: "bash",
  variables: [],
  invocation,
  secondsFor,
};
