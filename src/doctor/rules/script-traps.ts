import { once } from "../../base/collections.ts";
import type { Handler } from "../../settings/source.ts";
import { fieldsRead } from "../code/event-reads.ts";
import { type Key, keysOf } from "../code/keys.ts";
import type { Script } from "../code/script.ts";
import { mention } from "../code/search.ts";
import type { Place, Severity } from "../finding.ts";
import { firstIn, isAllRead } from "../hook.ts";
import type { Rule } from "../rule.ts";

type Search = (script: Script) => Place | undefined;

/** Something in a script that was written for another agent, and does nothing in this one. */
export interface Trap {
  on(handler: Handler): boolean;
  finds: Search;
  /** A script in which this is found too serves both agents. */
  unless?: Search;
  severity?: Severity;
  message: string;
  fix: string;
}

export function answerKey(test: (key: Key) => boolean): Search {
  return once((script: Script) => keysOf(script).find(test)?.at);
}

export function fieldRead(...names: string[]): Search {
  return once((script: Script) => fieldsRead(script).find(({ name }) => names.includes(name))?.at);
}

/** A rule that warns of the first of these traps in each hook. */
export function trapRule({ name, summary }: Omit<Rule, "check">, traps: Trap[]): Rule {
  return {
    name,
    summary,
    check: ({ hooks }) =>
      hooks.flatMap((hook) => {
        const findings = traps.flatMap(
          ({ on, finds, unless, severity = "warning", message, fix }) => {
            const at = on(hook.handler) && firstIn(hook, finds);
            const isExcused = at && unless && (!isAllRead(hook) || firstIn(hook, unless));
            return at && !isExcused ? { severity, at, message, fix } : [];
          },
        );
        return findings.slice(0, 1);
      }),
  };
}

/** For an agent that sends none of these tool names on some events. `own` finds the ones it sends. */
export function foreignToolName(
  trap: Pick<Trap, "on" | "fix"> & { foreign: string; own: RegExp },
): Rule {
  const { on, fix, foreign, own } = trap;
  const compared = new RegExp(
    `(?:[!=]= {0,2}| = |case |[[({] ?)["'](?:${foreign})["']|^ {0,20}(?:${foreign})[|)]`,
    "m",
  );
  const message = "The agent has no tool of this name, so the check on it never holds";
  return trapRule(
    { name: "foreign-tool-name", summary: "A script looks for another agent's tool name" },
    [{ on, finds: mention(compared), unless: mention(own), message, fix }],
  );
}
