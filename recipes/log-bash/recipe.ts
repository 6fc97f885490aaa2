import { defineRecipe } from "../../src/api.ts";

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
  on: ({ before }) => ({
    after: before ? [] : ["shell"],
    before: before ? ["shell"] : [],
    failuresToo: true,
  }),
  trial: { bash: "echo hello" },
});
