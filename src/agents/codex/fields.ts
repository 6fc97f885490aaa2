import type { Vocabulary } from "../../settings/vocabulary.ts";

const skipped = { required: {}, optional: {} };

export const HANDLERS = {
  command: {
    required: { command: "string" },
    optional: {
      timeout: "whole",
      async: "boolean",
      statusMessage: "string",
      onFailure: ["continue", "block"],
      commandWindows: "string",
      command_windows: "string",
      additionalContextLimit: "whole",
    },
  },
  prompt: skipped,
  agent: skipped,
  mcp_tool: {
    required: { server: "string", tool: "string" },
    optional: {
      input: "object",
      timeout: "whole",
      statusMessage: "string",
      onFailure: ["continue", "block"],
    },
  },
} as const satisfies Vocabulary["handlers"];
