import { once } from "../../base/collections.ts";
import { specOf } from "../../settings/source.ts";
import { behaviourOf, type Exit } from "../code/behaviour.ts";
import { blockingExit, blockingPlace } from "../code/blocking.ts";
import * as intent from "../code/exit-intent.ts";
import type { Script } from "../code/script.ts";
import { mention } from "../code/search.ts";
import type { Finding } from "../finding.ts";
import { firstIn, type Hook } from "../hook.ts";
import type { Rule } from "../rule.ts";

/** What is known of the hook around an exit. */
interface Setting {
  /** The hook blocks properly somewhere else, so its author knows how. */
  canBlock: boolean;
  /** The hook looks at the thing that its event can block. */
  inspects: boolean;
}

function isMeantToBlock(exit: Exit, { canBlock, inspects }: Setting): boolean {
  // What is thrown may be caught, and turned into a proper denial.
  if (!intent.exitsOne(exit) || (exit.throws && canBlock)) return false;
  if (intent.saysBlocked(exit)) return true;
  if (inspects && !canBlock && intent.followsMatch(exit)) return true;
  if (intent.mayBeOwnFailure(exit)) return false;
  if (intent.refuses(exit)) return true;
  return !canBlock && !exit.throws && (inspects || intent.instructs(exit));
}

/** A helper throws, and the script handles errors without failing. */
function isCaught({ throws, branch }: Exit, script: Script): boolean {
  return (
    throws &&
    (branch.owner ?? "main") !== "main" &&
    catches(script) !== undefined &&
    !failsOnError(script)
  );
}

const failsOnError = once((script: Script) =>
  behaviourOf(script).exits.some((exit) => exit.branch.handlesError && intent.exitsOne(exit)),
);

const catches = mention(/\b(?:catch|except|rescue)\b/);

/** A script's first such exit, for each setting that it is met in. */
const mistakesIn = once((_script: Script) => new Map<string, Exit | undefined>());

function mistakenExit(script: Script, setting: Setting): Exit | undefined {
  const [known, key] = [mistakesIn(script), JSON.stringify(setting)];
  if (!known.has(key)) {
    known.set(
      key,
      behaviourOf(script).exits.find(
        (exit) => !isCaught(exit, script) && isMeantToBlock(exit, setting),
      ),
    );
  }
  return known.get(key);
}

const readsCall = mention(/tool_input|\bgrep\b/);
const readsPrompt = mention(/["'.]prompt\b/);

const ENDS_IN_SUCCESS = /(?:\|\||;) {0,4}(?:true|:|exit 0)$/;

function swallowedBlock({ at, text, scripts }: Hook): Finding | undefined {
  const swallows = ENDS_IN_SUCCESS.test(text.trimEnd()) && !/exit 2|\$\?/.test(text);
  if (!swallows || !firstIn({ scripts: scripts.slice(1) }, blockingExit)) return undefined;
  const message = "The command turns its script's exit 2 into 0, so nothing is blocked";
  return { severity: "warning", at, message, fix: "End the command with the script." };
}

function failsClosed({ handler, text, files }: Hook): boolean {
  const fallback = text.indexOf("||");
  const turnsIntoTwo = files.length > 0 && fallback >= 0 && text.includes("exit 2", fallback);
  return handler.fields.onFailure === "block" || turnsIntoTwo;
}

function wrongStatus(hook: Hook): Finding | undefined {
  const { role } = specOf(hook.handler);
  const subject = role === "before-tool" ? readsCall : role === "prompt" ? readsPrompt : undefined;
  const setting = {
    canBlock: firstIn(hook, blockingPlace) !== undefined,
    inspects: subject !== undefined && firstIn(hook, subject) !== undefined,
  };
  const exit = firstIn(hook, (script) => mistakenExit(script, setting));
  if (!exit || failsClosed(hook)) return undefined;
  const message = `Exit 1 does not block: ${hook.handler.event} still goes ahead`;
  return { severity: "warning", at: exit.at, message, fix: "Exit 2, with the reason on stderr." };
}

/** For an agent that goes ahead after exit 1, save on the events that any failure stops. */
export function guardExits1(stoppedByFailure: string[] = []): Rule {
  return {
    name: "guard-exits-1",
    summary: "A guard does not exit 2, so it does not block",
    check: ({ hooks }) =>
      hooks
        .filter(
          ({ handler }) => specOf(handler).blocks && !stoppedByFailure.includes(handler.event),
        )
        .flatMap((hook) => swallowedBlock(hook) ?? wrongStatus(hook) ?? []),
  };
}
