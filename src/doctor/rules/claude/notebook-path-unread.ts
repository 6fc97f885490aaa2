import { mention } from "../../code/search.ts";
import { firstIn, isAllRead, isGuard } from "../../hook.ts";
import type { Rule } from "../../rule.ts";

const readsFilePath = mention(/["'.]file_path\b|[{,] ?file_path ?[,}:=]/);
const readsNotebookPath = mention(/notebook_?path|["'.*)]_path\b/i);

export const notebookPathUnread: Rule = {
  name: "notebook-path-unread",
  summary: "A guard on NotebookEdit reads only file_path",
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const isMeant = hook.handler.matcher?.includes("Notebook") && isGuard(hook);
      const isBlind = isMeant && isAllRead(hook) && !firstIn(hook, readsNotebookPath);
      const at = isBlind && firstIn(hook, readsFilePath);
      if (!at) return [];
      return {
        severity: "warning",
        at,
        message: "NotebookEdit sends notebook_path, not file_path, so this guard passes notebooks",
        fix: "Read tool_input.notebook_path when there is no file_path.",
      };
    }),
};
