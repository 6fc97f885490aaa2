import { mention } from "../../code/search.ts";
import { firstIn, isAllRead } from "../../hook.ts";
import type { Rule } from "../../rule.ts";
import { fieldNeverSent } from "../field-never-sent.ts";

const readsFilePath = mention(/\bfile_path\b/);
/** A script that serves several agents reads the patch too. */
const readsPatch = mention(/["'.]command\b(?! -v)|[{,] ?command ?[,}]|patch|Update File/i);

export const filePathNeverSent: Rule = {
  ...fieldNeverSent,
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const { event, matcher = "" } = hook.handler;
      const onEdits = event.endsWith("ToolUse") && /Edit|Write|apply_patch/.test(matcher);
      const isBlind = onEdits && isAllRead(hook) && !firstIn(hook, readsPatch);
      const at = isBlind && firstIn(hook, readsFilePath);
      if (!at) return [];
      return {
        severity: "warning",
        at,
        message: "Codex sends an edit as one patch, with no file_path",
        fix: 'Read the "*** Update File:" lines of tool_input.command.',
      };
    }),
};
