import { once } from "../../base/collections.ts";
import { specOf } from "../../settings/source.ts";
import { behaviourOf, isProse, type Print } from "../code/behaviour.ts";
import { blockingPlace } from "../code/blocking.ts";
import type { Script } from "../code/script.ts";
import { mention } from "../code/search.ts";
import { firstIn, heardScripts, isAllRead } from "../hook.ts";
import type { Rule } from "../rule.ts";

const ADVISES =
  /\b(?:you|your|remember|remind\w*|consider|please|should|must|make sure|do not|don.t|instead|run|use|update)\b/i;
const REPORTS_PROGRESS =
  /^\W{0,9}\w+(?:ed|ing)\b|\b(?:done|ok|passed|skipp\w+|success\w*|complete\w*|failed|error|not found)\b/i;

/** A sentence for someone to act on, as against a line for a log. */
function isAdvice({ text }: Print): boolean {
  const isSentence = (text.match(/\p{L}+/gu)?.length ?? 0) >= 5 && !REPORTS_PROGRESS.test(text);
  return isSentence || ADVISES.test(text);
}

const advice = once((script: Script) => {
  const { prints, exits } = behaviourOf(script);
  const failing = exits.filter(({ statuses }) => statuses.some((status) => status !== 0));
  const withFailure = new Set(failing.flatMap((exit) => exit.prints));
  return prints.find(
    (print) =>
      print.stream !== "elsewhere" && !withFailure.has(print) && isProse(print) && isAdvice(print),
  );
});
const answers = mention(/additionalContext|systemMessage/);

export const adviceUnseen: Rule = {
  name: "advice-unseen",
  summary: "A hook prints advice that the model never sees",
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const { role, takesContext, takesText } = specOf(hook.handler);
      if ((role !== "after-tool" && role !== "before-tool") || takesText || !takesContext)
        return [];
      if (!isAllRead(hook) || firstIn(hook, answers) || firstIn(hook, blockingPlace)) return [];
      const print = firstIn({ scripts: heardScripts(hook) }, advice);
      if (!print) return [];
      return {
        severity: "info",
        at: print.at,
        message: `With exit 0 on ${hook.handler.event}, the model never sees plain text`,
        fix: "If it is for the model, print it as hookSpecificOutput.additionalContext.",
      };
    }),
};
