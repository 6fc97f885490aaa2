import { member } from "../../settings/documents/tree.ts";
import { textValues, timeoutOr } from "../../settings/invocation.ts";
import { isSettings } from "../../settings/source.ts";
import type { Agent } from "../agent.ts";
import { bind, entries, launch } from "./entries.ts";
import { invocation } from "./invocation.ts";
import { loader } from "./loader.ts";
import { FILES, sources } from "./sources.ts";
import { offSwitch } from "./switches.ts";
import { progressIn, tokensIn } from "./transcript.ts";
import { vocabulary } from "./vocabulary.ts";
import { watch } from "./watch.ts";
import { claudeWire } from "./wire.ts";

export const claude: Agent = {
  ...vocabulary,
  folder: claudeWire.folder,
  signs: [claudeWire.folder, "CLAUDE.md", ".claude-plugin"],
  wire: claudeWire,
  bind,
  watch,
  progressIn,
  tokensIn,
  async wake({ inbox }, content) {
    const socket = (await import("node:net")).connect(inbox).resume();
    socket.end(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
    socket.setTimeout(5000, () => socket.destroy(new Error("it did not answer")));
    await new Promise((resolve, reject) => socket.on("error", reject).on("finish", resolve));
    socket.destroy();
  },
  files: FILES,
  sources,
  loader,
  entries,
  launch,
  offSwitch,
  shell: "/bin/sh",
  projectVariable: "CLAUDE_PROJECT_DIR",
  variables: ["CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT"],
  invocation,
  secondsFor: (handler) => timeoutOr(handler, 600),
  settingsEnv: ({ root }) => textValues(member(root, "env")),
  identity: ({ source, fields }) =>
    JSON.stringify([isSettings(source) || source.file, fields.command, fields.args, fields.if]),

  noStarter(event, matcher) {
    if (event === "WorktreeCreate") {
      return "A WorktreeCreate hook must make the worktree itself, so it has no harmless starter.";
    }
    return event === "FileChanged" && !matcher
      ? 'FileChanged watches only the files that you name, as in --matcher ".envrc|.env".'
      : undefined;
  },
};
