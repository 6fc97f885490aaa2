import { once } from "../../../base/collections.ts";
import { keysOf } from "../../code/keys.ts";
import type { Script } from "../../code/script.ts";
import { mention } from "../../code/search.ts";
import { firstIn } from "../../hook.ts";
import type { Rule } from "../../rule.ts";

const assignsEmpty = mention(/updatedInput["']?\]? ?= ?(?:\{ ?\}|dict\(\))/);
const assignsOther = mention(/updatedInput["']?\]? ?= ?(?![ =]|\{ ?\}|dict\(\))|\(updatedInput\b/);

const emptyInput = once((script: Script) => {
  const keys = keysOf(script).filter(({ name }) => name === "updatedInput");
  // `answer.updatedInput.timeout = …` fills it in afterwards.
  const isFilled = script.parts.some(({ code }) =>
    /updatedInput["']?\]?(?:\[|\.\w)|assign\([\w.]{0,80}updatedInput/.test(code.text),
  );
  if (isFilled || keys.length === 0) return undefined;
  const written = keys.find(({ value }) => value === "{}");
  return written?.at ?? (assignsOther(script) ? undefined : assignsEmpty(script));
});

export const emptyUpdatedInput: Rule = {
  name: "empty-updated-input",
  summary: "A hook answers with an empty updatedInput",
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const at = hook.handler.event === "PreToolUse" && firstIn(hook, emptyInput);
      if (!at) return [];
      return {
        severity: "warning",
        at,
        message: "updatedInput replaces the tool's whole input, so an empty one fails the call",
        fix: "Leave updatedInput out, or put the whole input in it.",
      };
    }),
};
