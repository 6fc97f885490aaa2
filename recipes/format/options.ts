import type { OptionSpecs } from "../../src/api.ts";
import { ruleProblem } from "./run-rules.ts";

export const SHELL_OPTION = {
  type: "boolean",
  default: false,
  summary: "Also format the files that a shell command wrote",
} as const;

/** They are here because each installed copy reads those of the others. */
export const FORMAT_OPTIONS = {
  run: {
    type: "list",
    default: [],
    check: ruleProblem,
    summary: "Your own formatters, such as '*.sql: sqlfmt {file}'",
  },
  lint: {
    type: "boolean",
    default: false,
    summary: "Also give the agent the linter's problems on changed lines",
  },
  shell: SHELL_OPTION,
} as const satisfies OptionSpecs;
