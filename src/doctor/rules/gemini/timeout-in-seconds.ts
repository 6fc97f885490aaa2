import { atField } from "../../finding.ts";
import type { Rule } from "../../rule.ts";

// Starting a script takes tens of milliseconds, so nobody means these.
const TOO_SHORT_TO_START = 60;
const SELDOM_MEANT = 300;

export const timeoutInSeconds: Rule = {
  name: "timeout-in-seconds",
  summary: "A timeout in milliseconds looks like seconds",
  check: ({ handlers }) =>
    handlers.flatMap((handler) => {
      const timeout = Number(handler.fields.timeout);
      if (!(timeout > 0 && timeout <= SELDOM_MEANT)) return [];
      return {
        severity: timeout <= TOO_SHORT_TO_START ? "error" : "warning",
        at: atField(handler, "timeout"),
        message: `Gemini CLI counts in milliseconds, so it gives up on this hook after ${timeout} ms`,
        cause: "Gemini CLI counts in milliseconds, and these timeouts look like seconds",
        fix: `Use ${timeout * 1000}.`,
      };
    }),
};
