import { specOf } from "../../settings/source.ts";
import { blockingPlace } from "../code/blocking.ts";
import { atField } from "../finding.ts";
import { firstIn } from "../hook.ts";
import type { Rule } from "../rule.ts";

export const asyncGuard: Rule = {
  name: "async-guard",
  summary: "A hook that blocks is async, so nothing waits for it",
  check: ({ hooks }) =>
    hooks
      .filter(({ handler }) => {
        const { blocks, role } = specOf(handler);
        const { async, asyncRewake } = handler.fields;
        const takesAsync = handler.source.agent.handlers.command?.optional.async;
        return (blocks || role === "permission") && takesAsync && async === true && !asyncRewake;
      })
      .filter((hook) => hook.recipe?.isGuard || firstIn(hook, blockingPlace))
      .map(({ handler }) => ({
        severity: "warning",
        at: atField(handler, "async"),
        message: "This hook tries to block, but an async hook is not waited for",
        fix: 'Take "async" out.',
      })),
};
