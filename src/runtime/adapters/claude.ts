import type { Adapter } from "../event.ts";
import { commonEvent, commonOutput } from "./common.ts";

export const claudeAdapter: Adapter = {
  title: "Claude Code",
  folder: ".claude",
  folderVariable: "CLAUDE_CONFIG_DIR",
  startFolder: (env) => env.CLAUDE_PROJECT_DIR,

  read(payload) {
    const event = commonEvent(payload, ["Bash", "PowerShell", "Monitor"]);
    const ran = event.name === "PostToolUse" || event.name === "PostToolUseFailure";
    return { ...event, ok: ran ? event.name === "PostToolUse" : undefined };
  },

  reply(answer, eventName) {
    const stdout = commonOutput(answer, eventName);
    // Exit 2 still blocks when a shell profile prints before the JSON. The JSON gives a cleaner reason.
    return answer.kind === "deny" ? { stdout, stderr: answer.text, exitCode: 2 } : { stdout };
  },
};
