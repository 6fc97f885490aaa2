import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { isObject, type JsonObject, objectIn } from "../../base/json.ts";
import type { Node } from "../../settings/documents/tree.ts";
import { members } from "../../settings/documents/tree.ts";
import { inSystemShell, timeoutOr } from "../../settings/invocation.ts";
import type { Handler, Invocation, Source, Switch } from "../../settings/source.ts";
import { switchesIn } from "../../settings/switches.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Agent, Progress, SettingsWatch } from "../agent.ts";
import { bind, entries, LONGEST_ENDING, launch } from "./entries.ts";
import { loader } from "./loader.ts";
import { sources } from "./sources.ts";
import { review } from "./trust.ts";
import { vocabulary } from "./vocabulary.ts";
import { codexWire } from "./wire.ts";

function progressIn({ type, payload }: JsonObject): Progress | undefined {
  if (type === "response_item" || type === undefined) return "working";
  // Token counts and the end of a turn are written after the hooks have run.
  return isObject(payload) && payload.type === "turn_aborted" ? "idle" : undefined;
}

function tokensIn({ payload }: JsonObject): { used: number; size: number } | undefined {
  const info = objectIn(payload, "info");
  const size = Number(info.model_context_window);
  return size > 0
    ? { used: Number(objectIn(info, "last_token_usage").total_tokens) || 0, size }
    : undefined;
}

const FILES = ["hooks.json", "config.toml"];

/** The values under a node, each as `a.b.c=value`. */
function settingsUnder(node: Node | undefined, path: string[] = []): string[] {
  if (node?.kind !== "object") return node ? [`${path.join(".")}=${node.value}`] : [];
  return members(node).flatMap((child) => settingsUnder(child, [...path, child.key]));
}

const SWITCH =
  /^(?:(?:profiles\.[^.]*\.)?features\.(?:codex_)?hooks|hooks\.state\..*\.enabled)=false$/;

const watch: SettingsWatch = {
  inProject: FILES.map((name) => `.codex/${name}`),
  elsewhere: (userFolder) => FILES.map((name) => join(userFolder, name)),
  switchesIn: (root) => settingsUnder(root).filter((setting) => SWITCH.test(setting)),
  trustIn: (root) =>
    settingsUnder(root).filter((setting) => /trusted_hash=|trust_level=trusted$/.test(setting)),
};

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
