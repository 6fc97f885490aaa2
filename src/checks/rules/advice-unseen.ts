import { once } from "../../base/collections.ts";
import { specOf } from "../../settings/source.ts";
import { blockingPlace } from "../code/blocking.ts";
import { conductOf, isProse } from "../code/conduct.ts";
import type { Script } from "../code/script.ts";
import { mention } from "../code/search.ts";
import { firstIn, heardScripts, isAllRead } from "../hook.ts";
import type { Rule } from "../rule.ts";

const ADVISES =
  /\b(?:remember|remind\w*|consider|please|should|must|need to|make sure|be sure|ensure|forget|do not|don.t|instead|before|tip|hint|suggest\w*)\b|(?:^|[.:!,;—-] )\W{0,4}(?:now |also )?(?:re-?)?(?:run|use|update|add|check|fix|review|generate|verify|avoid|keep|remove)\b/i;

const advice = once((script: Script) => {
  const { prints, exits } = conductOf(script);
  const failing = exits.filter(({ statuses }) => statuses.some((status) => status !== 0));
  const withFailure = new Set(failing.flatMap((exit) => exit.prints));
  return prints.find(
    (print) =>
      print.stream !== "elsewhere" &&
      !withFailure.has(print) &&
      isProse(print) &&
      ADVISES.test(print.text),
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
