import { once } from "../../../base/collections.ts";
import { specOf } from "../../../settings/source.ts";
import { behaviourOf, type Exit, isProse, type Print } from "../../code/behaviour.ts";
import { isBlockingExit, refusingAnswer } from "../../code/blocking.ts";
import { keysOf } from "../../code/keys.ts";
import type { Script } from "../../code/script.ts";
import { firstIn, heardScripts, isAllRead } from "../../hook.ts";
import type { Rule } from "../../rule.ts";

const TRACES = /debug|verbose/i;
/** `if [ $found = 1 ]`, `if problems:`. It runs no program that could explain itself. */
const TESTS_FLAG = /^(?:if )?[[( "]{0,5}\$?\{?#?[a-z_]\w*[}"]{0,2}(?: ?[=!>):]| -(?:gt|ne|eq) )/i;

/** Whether stderr may already hold a reason, from a step that does not lead straight to an exit. */
const explainsEarlier = once((script: Script) => {
  const { prints, exits } = behaviourOf(script);
  const beforeExits = new Set(exits.flatMap((exit) => exit.prints));
  const commands = script.parts.flatMap(({ code }) => code.outline.steps);
  const isToStderr = (step: { stream: string }): boolean => step.stream === "stderr";
  const isTrace = ({ branch, text }: Print): boolean => TRACES.test(`${branch.condition} ${text}`);
  return (
    prints.some((print) => isToStderr(print) && !beforeExits.has(print) && !isTrace(print)) ||
    commands.some((step) => step.kind === "call" && isToStderr(step))
  );
});

const misdirected = once((script: Script): Print | undefined => {
  // Text that is not written out may be a JSON answer, which the client does read.
  const mayBeAnswer = keysOf(script).length > 0;
  const isReason = (print: Print): boolean =>
    print.stream === "stdout" && (isProse(print) || (!mayBeAnswer && !print.text.includes("{")));
  const { prints: all, exits } = behaviourOf(script);
  const beforeExits = new Set(exits.flatMap((exit) => exit.prints));
  // A script may print each fault where it finds it, and exit once at the end.
  const fault = all.find(
    (print) =>
      print.branch.condition && !beforeExits.has(print) && isProse(print) && isReason(print),
  );
  const reasonFor = ({ prints, branch, at }: Exit): Print | undefined => {
    const isEarlier = fault && fault.at.file === at.file && fault.branch.start < branch.start;
    const sumsUp = isEarlier && TESTS_FLAG.test(branch.condition);
    return prints.findLast(isReason) ?? (sumsUp ? fault : undefined);
  };
  return exits
    .filter(isBlockingExit)
    .filter(({ prints }) => !prints.some(({ stream }) => stream === "stderr"))
    .filter(({ prints }) => !refusingAnswer(script) || prints.every(isProse))
    .flatMap((exit) => reasonFor(exit) ?? [])[0];
});

export const reasonOnStdout: Rule = {
  name: "reason-on-stdout",
  summary: "A hook exits 2 with its reason on stdout",
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const { blocks, feedsBack } = specOf(hook.handler);
      if (!(blocks || feedsBack) || !isAllRead(hook) || hook.handler.fields.asyncRewake) return [];
      const scripts = heardScripts(hook).filter((script) => !explainsEarlier(script));
      const print = firstIn({ scripts }, misdirected);
      if (!print) return [];
      return {
        severity: "warning",
        at: print.at,
        message: "After exit 2 only stderr is read, so this reason on stdout is lost",
        fix: "Print it to stderr.",
      };
    }),
};
