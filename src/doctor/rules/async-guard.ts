import { atField } from "../../checks/finding.ts";
import { eventOf } from "../../settings/vocabulary.ts";
import { blockingPlace } from "../code.ts";
import type { Rule } from "../rule.ts";

export const asyncGuard: Rule = {
  name: "async-guard",
  summary: "A hook that blocks is async, so nothing waits for it",
  check: ({ commands }) =>
    commands
      .filter(({ handler: { source, event, fields } }) => {
        const decides = eventOf(source.agent, event)?.blocks || event === "PermissionRequest";
        return decides && fields.async === true && !fields.asyncRewake;
      })
      .filter(({ code, recipe }) => recipe?.recipe.guard || blockingPlace(code))
      .map(({ handler }) => ({
        severity: "warning",
        at: atField(handler, "async"),
        message: "This hook tries to block, but an async hook is not waited for",
        fix: 'Take "async" out.',
      })),
};
