import type { OptionSpecs } from "../../src/api.ts";
import { OUTSIDE_SANDBOX } from "../../src/api.ts";

/** The prettier recipe reads these too, to know which files format takes. */
export const FORMAT_OPTIONS = {
  run: {
    type: "list",
    default: [],
    summary: "Your own formatters, such as '*.sql: sqlfmt {file}'",
  },
  lint: {
    type: "boolean",
    default: false,
    summary: "Also give the agent the linter's problems on changed lines",
  },
  shell: {
    type: "boolean",
    default: false,
    summary: "Also format the files that a shell command wrote",
  },
  ...OUTSIDE_SANDBOX,
} as const satisfies OptionSpecs;
