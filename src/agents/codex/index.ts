import { inSystemShell, timeoutOr } from "../../settings/invocation.ts";
import { switchesIn } from "../../settings/switches.ts";
import type { Agent } from "../agent.ts";
import { bind } from "./bind.ts";
import { entries } from "./entries.ts";
import { launch } from "./launch.ts";
import { loader } from "./loader.ts";
import { sources } from "./sources.ts";
import { progressIn } from "./transcript.ts";
import { review } from "./trust.ts";
import { vocabulary } from "./vocabulary.ts";
import { codexWire } from "./wire.ts";

export const codex: Agent = {
  ...vocabulary,
  folder: codexWire.folder,
  signs: [codexWire.folder, "AGENTS.md"],
  wire: codexWire,
  bind,
  progressIn,
  files: { user: "hooks.json", project: "hooks.json" },
  sources,
  loader,
  entries,
  launch,
  review,
  trustStep: () => "Codex runs a new or changed hook only after you trust it in /hooks.",
  offSwitch: (_source, loaded) =>
    ["hooks", "codex_hooks"].flatMap((key) =>
      switchesIn(loaded, ["features", key], false, `[features] ${key} = false`),
    )[0],
  shell: "bash",
  // Its hooks stay in the folder where the session started, and get no variable.
  variables: [],
  invocation: ({ project }, handler) => ({
    ...inSystemShell(handler),
    cwd: project,
    variables: {},
  }),
  secondsFor: (handler) => timeoutOr(handler, 600),
  simulator: async () => (await import("./simulator.ts")).simulator,
  rules: async () => (await import("./rules/index.ts")).rules,
};
