import { atField } from "../finding.ts";
import type { Rule } from "../rule.ts";

// 1200 and 1800 are twenty and thirty minutes. 1000 and 1500 are seldom meant as seconds.
function looksLikeMilliseconds(seconds: number): boolean {
  return seconds > 7200 || (seconds >= 1000 && seconds % 500 === 0);
}

export const timeoutInMilliseconds: Rule = {
  name: "timeout-in-milliseconds",
  summary: "A timeout in seconds looks like milliseconds",
  check({ handlers, installed }) {
    // hookkit works a recipe's timeout out from its options.
    const ours = new Set(installed.flatMap((found) => found.handlers));
    return handlers.flatMap((handler) => {
      const seconds = handler.source.agent.secondsFor(handler);
      // No field has this number if the agent counts in another unit.
      const key = Object.keys(handler.fields).find((name) => handler.fields[name] === seconds);
      if (!key || !looksLikeMilliseconds(seconds) || ours.has(handler)) return [];
      return {
        severity: "info",
        at: atField(handler, key),
        message: `Timeouts are in seconds, so ${seconds} is ${Math.round(seconds / 60)} minutes`,
        cause: "Timeouts are in seconds, and these look like milliseconds",
        fix: `Use ${Math.ceil(seconds / 1000)}.`,
      };
    });
  },
};
