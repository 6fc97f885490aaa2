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
      additionalContextLimit: "whole",
    },
  },
  prompt: skipped,
  agent: skipped,
  mcp_tool: skipped,
} as const satisfies Vocabulary["handlers"];
