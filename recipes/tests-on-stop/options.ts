import type { Context, OptionSpecs } from "../../src/api.ts";
import { OUTSIDE_SANDBOX } from "../../src/api.ts";

export const OPTIONS = {
  command: { type: "text", default: "", summary: "The test command, if not the project's own" },
  run: {
    type: "list",
    default: [],
    summary: "Commands for when files in a folder changed, such as 'api/: uv run pytest'",
  },
  maxBlocks: {
    type: "integer",
    default: 3,
    min: 0,
    max: 100,
    summary: "Blocks in a row before it lets the agent stop",
  },
  timeout: {
    type: "integer",
    default: 280,
    min: 1,
    max: 7200,
    summary: "Seconds before the tests are ended",
  },
  ...OUTSIDE_SANDBOX,
} as const satisfies OptionSpecs;

export type TestsContext = Context<typeof OPTIONS>;
