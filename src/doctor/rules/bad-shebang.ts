import { isAbsolute } from "node:path";
import type { Workspace } from "../../settings/workspace.ts";
import { shebangOf } from "../code/code.ts";
import type { Finding } from "../finding.ts";
import type { Hook, ScriptFile } from "../hook.ts";
import { absence, programFinder } from "../programs.ts";
import type { Rule } from "../rule.ts";

type Unplaced = Omit<Finding, "at"> | undefined;

const USE_LF = "Save it with LF line ends, and pin them in .gitattributes.";

function hasCrlf(text: string): boolean {
  return text[text.indexOf("\n") - 1] === "\r";
}

function handedToShell({ interpreter = "" }: ScriptFile, text: string): Unplaced {
  if (!/^(?:ba|da|z)?sh$|^source$/.test(interpreter) || !hasCrlf(text)) return undefined;
  const message =
    "This shell script has CRLF line ends, and the shell takes the CR as part of each line";
  return { severity: "warning", message, fix: USE_LF };
}

function startedDirectly(workspace: Workspace, hook: Hook, path: string, text: string): Unplaced {
  const shebang = shebangOf(text);
  if (!shebang) {
    if (!/\.(?:py|[cm]?[jt]s|rb|pl)$/.test(path)) return undefined;
    const message =
      "This script is started directly and has no shebang on its first line, so the shell reads it";
    const fix = "Add a shebang, or name the interpreter in the command.";
    return { severity: "error", message, fix };
  }
  if (hasCrlf(text)) {
    const message = "The shebang ends in a carriage return, so its interpreter is never found";
    return { severity: "error", message, fix: USE_LF };
  }
  const lost = [shebang.path, shebang.program].find((name) => !programFinder(workspace)(name));
  if (!lost) return undefined;
  const declared = !isAbsolute(lost) && absence(workspace, hook, lost);
  if (declared && declared.severity === "info") return declared;
  const message = `The interpreter ${lost} is not on this machine`;
  return { severity: "warning", message, fix: "Install it, or correct the shebang." };
}

export const badShebang: Rule = {
  name: "bad-shebang",
  summary: "A script's first line keeps it from starting",
  check: ({ workspace, hooks }) =>
    hooks.flatMap((hook) =>
      hook.files.flatMap((file) => {
        const { path, text, interpreter } = file;
        // Git Bash forgives CRLF, and has interpreters that PATH does not show.
        if (text === undefined || process.platform === "win32") return [];
        const finding = interpreter
          ? handedToShell(file, text)
          : startedDirectly(workspace, hook, path, text);
        return finding ? { ...finding, at: { file: path, text, offset: 0 } } : [];
      }),
    ),
};
