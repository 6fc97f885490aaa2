import { nodesOfType } from "../code/code.ts";
import { finder } from "../code/search.ts";
import type { Finding } from "../finding.ts";
import type { Rule } from "../rule.ts";

const firstError = finder((code) => {
  const { runner, isInline, file } = code;
  // Code that a script hands to another shell has values filled in first.
  if (!["sh", "bash", "dash"].includes(runner) || (!isInline && !file)) return [];
  const error = nodesOfType(code, "Script").find(({ errors }) => errors?.length)?.errors?.[0];
  return error ? [{ offset: error.pos, why: error.message, isInline }] : [];
});

export const shellSyntax: Rule = {
  name: "shell-syntax",
  summary: "A command or a shell script does not parse",
  check: ({ hooks }) =>
    hooks.flatMap(({ at, text, scripts }): Finding[] => {
      if (text.trim() === "") {
        const fix = "Write it, or take the handler out.";
        return [{ severity: "error", at, message: "The command is empty", fix }];
      }
      return scripts
        .flatMap((script) => firstError(script).slice(0, 1))
        .map((error) => ({
          // A script runs line by line, and may exit before the fault.
          severity: error.isInline ? "error" : "warning",
          at: error.at,
          message: `The shell cannot parse this: ${error.why}`,
          fix: "Check its quotes, brackets and keywords.",
        }));
    }),
};
