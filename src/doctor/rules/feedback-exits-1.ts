import { once } from "../../base/collections.ts";
import { specOf } from "../../settings/source.ts";
import { behaviourOf } from "../code/behaviour.ts";
import * as intent from "../code/exit-intent.ts";
import type { Script } from "../code/script.ts";
import { mention } from "../code/search.ts";
import { firstIn } from "../hook.ts";
import type { Rule } from "../rule.ts";

const runsChecker = mention(
  /["' ](?:eslint|oxlint|stylelint|tsc|mypy|pyright|pylint|flake8|shellcheck)["' ]/,
);

const lostFeedback = once((script: Script) =>
  behaviourOf(script).exits.find((exit) => {
    if (!intent.exitsOne(exit) || exit.throws) return false;
    if (intent.reportsFaults(exit) && !intent.speaksOfItself(exit)) return true;
    if (intent.followsFailure(exit) && runsChecker(script) && !intent.speaksOfItself(exit))
      return true;
    // A check that fails may throw, so a `catch` can hold a verdict too.
    if (intent.saysBlocked(exit)) return !exit.branch.handlesError || !intent.speaksOfItself(exit);
    if (intent.instructs(exit)) return !intent.isOwnFailure(exit);
    return intent.refuses(exit) && !intent.mayBeOwnFailure(exit);
  }),
);

export const feedbackExits1: Rule = {
  name: "feedback-exits-1",
  summary: "A hook objects after a tool with exit 1, so the model is told nothing",
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const { handler, text, files } = hook;
      const isMapped = files.length > 0 && /exit 2|\$\?/.test(text);
      const exit = specOf(handler).feedsBack && !isMapped && firstIn(hook, lostFeedback);
      if (!exit) return [];
      return {
        severity: "warning",
        at: exit.at,
        message: `After exit 1 on ${handler.event}, the model never sees this message`,
        fix: "Exit 2, with the message on stderr.",
      };
    }),
};
