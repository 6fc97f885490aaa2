import { defineRecipe } from "../recipe.ts";

export const logBash = defineRecipe({
  name: "log-bash",
  summary: "Logs every shell command as a JSON line, with secrets hidden",
  scope: "user",
  options: {
    file: {
      type: "text",
      default: "",
      summary: "The log, if not bash-log.jsonl in the agent's user folder",
    },
    before: {
      type: "boolean",
      default: false,
      summary: "Log before the command runs, so blocked ones are logged too",
    },
    redact: { type: "boolean", default: true, summary: "Hide secrets before writing" },
  },
  groups: ({ before }) => ({
    claude: (before ? ["PreToolUse"] : ["PostToolUse", "PostToolUseFailure"]).map((event) => ({
      event,
      matcher: "Bash|PowerShell|Monitor",
      timeout: 10,
    })),
    // Codex fires no PostToolUse for a command that it stops waiting for.
    codex: [{ event: "PreToolUse", matcher: "Bash", timeout: 10 }],
  }),
  usualEvent: "PostToolUse",
  trial: { bash: "echo hello" },
});
