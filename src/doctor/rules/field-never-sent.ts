import { search } from "../code.ts";
import type { Rule } from "../rule.ts";

export const fieldNeverSent: Rule = {
  name: "field-never-sent",
  summary: "A Codex hook reads file_path, which Codex never sends",
  check: ({ commands }) =>
    commands.flatMap(({ handler: { source, event, matcher = "" }, code }) => {
      const onEdits =
        source.agent.name === "codex" &&
        event.endsWith("ToolUse") &&
        /Edit|Write|apply_patch/.test(matcher);
      // A script that serves both agents reads the patch too.
      const at =
        onEdits && !search(code, /\bcommand\b(?! -v)|patch/i) && search(code, /\bfile_path\b/);
      if (!at) return [];
      return {
        severity: "warning",
        at,
        message: "Codex sends an edit as one patch, with no file_path",
        fix: 'Read the "*** Update File:" lines of tool_input.command.',
      };
    }),
};
