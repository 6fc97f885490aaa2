import { atField } from "../../checks/finding.ts";
import type { Rule } from "../rule.ts";

// 1200 and 1800 are twenty and thirty minutes. 1000 and 1500 are seldom meant as seconds.
function looksLikeMilliseconds(timeout: number): boolean {
  return timeout > 7200 || (timeout >= 1000 && timeout % 500 === 0);
}

export const timeoutInMilliseconds: Rule = {
  name: "timeout-in-milliseconds",
  summary: "A timeout looks like milliseconds",
  check: ({ handlers, installed }) =>
    handlers.flatMap((handler) => {
      const { timeout } = handler.fields;
      if (typeof timeout !== "number" || !looksLikeMilliseconds(timeout)) return [];
      if (
        installed.some((found) => found.handlers.includes(handler) && "timeout" in found.stored)
      ) {
        return [];
      }
      return {
        severity: "warning",
        at: atField(handler, "timeout"),
        message: `Timeouts are in seconds, so ${timeout} is ${Math.round(timeout / 60)} minutes`,
        fix: `Use ${Math.ceil(timeout / 1000)}.`,
      };
    }),
};
