import { once } from "../../base/collections.ts";
import type { Place } from "../finding.ts";
import { behaviourOf, type Exit } from "./behaviour.ts";
import { keysOf } from "./keys.ts";
import type { Script } from "./script.ts";
import { mention } from "./search.ts";

const DECISIONS = ["permissionDecision", "decision", "behavior", "permission"];
const REFUSALS = ["deny", "block"];
const namesRefusal = mention(/["'](?:deny|block)\\?["']|[ =](?:deny|block)(?= ["$]|$)/m);

/** By custom, a script that is called wrongly exits 2 as well. */
export function isBlockingExit({ statuses, says }: Exit): boolean {
  return statuses.includes(2) && !/\busage:/i.test(says);
}

export const blockingExit = once((script: Script) =>
  behaviourOf(script).exits.find(isBlockingExit),
);

/** Where a script refuses by its JSON answer. The word may reach the key through a variable. */
export const refusingAnswer = once((script: Script): Place | undefined => {
  const decisions = keysOf(script).filter(({ name }) => DECISIONS.includes(name));
  const written = decisions.find(({ value = "" }) => REFUSALS.includes(value));
  const isPassedIn = decisions.some(({ value }) => value === undefined || value === "%s");
  return written?.at ?? (isPassedIn ? namesRefusal(script) : undefined);
});

/** Where a script leaves the call to the user, who may deny it. */
export const askingPlace = once(
  (script: Script): Place | undefined =>
    keysOf(script).find(({ name, value }) => DECISIONS.includes(name) && value === "ask")?.at,
);

/** Where a script blocks: by exit 2, or by its answer. */
export const blockingPlace = once(
  (script: Script): Place | undefined => blockingExit(script)?.at ?? refusingAnswer(script),
);

/** Where a script makes any choice at all. */
export const decides = mention(
  /\b(?:if(?! __name__| \(require\.main)|unless|case|switch|match|select|grep)\b|\] {0,4}(?:&&|\|\|)| \? /,
);
