import { isAbsolute } from "node:path";
import { isExecutable, isOnPath } from "../../base/programs.ts";
import type { Finding } from "../../checks/finding.ts";
import { agentEnv } from "../../settings/environment.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shebangOf } from "../code.ts";
import type { Rule } from "../rule.ts";
import type { ScriptUse } from "../script-uses.ts";

const USE_LF = "Save it with LF line ends, and pin them in .gitattributes.";

function problemWith(
  workspace: Workspace,
  { path, interpreter }: ScriptUse,
  text: string,
): Omit<Finding, "at"> | undefined {
  if (interpreter) {
    const breaks = /^(?:ba|da|z)?sh$|^source$/.test(interpreter) && /^[^\n]*\r\n/.test(text);
    const message =
      "This shell script has CRLF line ends, and the shell takes the CR as part of each line";
    return breaks ? { severity: "warning", message, fix: USE_LF } : undefined;
  }
  if (process.platform === "win32") return undefined;
  if (/^#![^\n]*\r\n/.test(text)) {
    const message = "The shebang ends in a carriage return, so its interpreter is never found";
    return { severity: "error", message, fix: USE_LF };
  }
  const shebang = shebangOf(text);
  if (!shebang) {
    const isShell = !/\.(?:py|[cm]?[jt]s|rb|pl)$/.test(path);
    const message =
      "This script is started directly and has no shebang on its first line, so the shell reads it";
    return isShell
      ? undefined
      : {
          severity: "error",
          message,
          fix: "Add a shebang, or name the interpreter in the command.",
        };
  }
  const found = (name: string): boolean =>
    isAbsolute(name) ? isExecutable(name) : isOnPath(name, agentEnv(workspace));
  const lost = [shebang.path, shebang.program].find((name) => !found(name));
  if (!lost) return undefined;
  return {
    severity: "warning",
    message: `The interpreter ${lost} is not on this machine`,
    fix: "Install it, or correct the shebang.",
  };
}

export const badShebang: Rule = {
  name: "bad-shebang",
  summary: "A script's first line keeps it from starting",
  check: ({ workspace, commands }) =>
    commands
      .flatMap(({ scripts }) => scripts)
      .flatMap((script) => {
        const { path: file, text } = script;
        const problem = text !== undefined && problemWith(workspace, script, text);
        return problem ? { ...problem, at: { file, text, offset: 0 } } : [];
      }),
};
