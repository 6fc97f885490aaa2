import type { JsonObject } from "../../base/json.ts";
import { member } from "../../settings/documents/tree.ts";
import { switchesIn } from "../../settings/switches.ts";
import type { Agent, Progress } from "../agent.ts";
import { bind, entries, launch } from "./entries.ts";
import { invocation, VARIABLES } from "./invocation.ts";
import { loader } from "./loader.ts";
import { sources } from "./sources.ts";
import { vocabulary } from "./vocabulary.ts";
import { FILE, watch } from "./watch.ts";
import { geminiWire as wire } from "./wire.ts";

/** A tool's result is a message from the user. Other lines only update the file's own fields. */
function progressIn({ type }: JsonObject): Progress | undefined {
  return type === "user" || type === "gemini" ? "working" : undefined;
}

const USUAL_TIMEOUT_MS = 60_000;

export const gemini: Agent = {
  ...vocabulary,
  folder: wire.folder,
  signs: [wire.folder, "GEMINI.md"],
  wire,
  bind,
  watch,
  progressIn,
  files: { user: FILE, project: FILE },
  sources,
  loader,
  entries,
  launch,
  trustStep: () =>
    "Gemini CLI runs hooks only in a folder that you trust. It asks when it starts there.",
  limits: {
    sessionStart: "does not run again after the conversation is compressed",
    stop: "cannot tell plan mode from other work",
  },
  offSwitch(_source, loaded) {
    const path = ["hooksConfig", "enabled"];
    const strongest = loaded.filter(({ root }) => member(root, ...path)).slice(-1);
    return switchesIn(strongest, path, false, '"hooksConfig": {"enabled": false}')[0];
  },
  shell: "bash",
  projectVariable: "GEMINI_PROJECT_DIR",
  variables: VARIABLES,
  invocation,
  secondsFor: ({ fields }) => Number(fields.timeout ?? USUAL_TIMEOUT_MS) / 1000,
  identity: ({ fields }) => JSON.stringify([fields.name ?? "", fields.command]),
  // `stop_hook_active` is false again as soon as the model has called a tool.
  starter: (_event, { section }) => (section === "stop" ? { section: "stop-by-marker" } : {}),
};
