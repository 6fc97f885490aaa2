import { atField, type Finding } from "../../checks/finding.ts";
import type { Rule } from "../rule.ts";

export const shellSyntax: Rule = {
  name: "shell-syntax",
  summary: "A command or a shell script does not parse",
  check: ({ commands }) =>
    commands.flatMap(({ handler, text, code }): Finding[] => {
      if (text.trim() === "") {
        const at = atField(handler, "command");
        return [
          {
            severity: "error",
            at,
            message: "The command is empty",
            fix: "Write it, or take the handler out.",
          },
        ];
      }
      return code
        .filter(({ runner }) => ["sh", "bash", "dash"].includes(runner))
        .flatMap(({ nodes, isInline, placeOf }) => {
          const [error] = nodes.flatMap((node) => (node.type === "Script" && node.errors) || []);
          if (!error) return [];
          return {
            // A script runs line by line, and may exit before the fault.
            severity: isInline ? "error" : "warning",
            at: placeOf(error.pos),
            message: `The shell cannot parse this: ${error.message}`,
            fix: "Check its quotes, brackets and keywords.",
          };
        });
    }),
};
