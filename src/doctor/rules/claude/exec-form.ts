import { kindOf } from "../../../base/files.ts";
import { programName } from "../../../base/paths.ts";
import { member } from "../../../settings/documents/tree.ts";
import { quote } from "../../../settings/field-types.ts";
import { interpreted } from "../../../shell/index.ts";
import { type Finding, inSource } from "../../finding.ts";
import type { Hook } from "../../hook.ts";
import type { Rule } from "../../rule.ts";

const SHELL_FORM = 'or drop "args" to use a shell';

function mistakeIn(word: string, isProgram: boolean): [why: string, fix: string] | undefined {
  if (/^~(?:\/|$)/.test(word)) return ["~ is not expanded", `Give the full path, ${SHELL_FORM}.`];
  if (/^\$(?!\{CLAUDE_PLUGIN_)(?:\{\w|[A-Z_]{3}|\()/.test(word)) {
    return ["only ${CLAUDE_PROJECT_DIR} is filled in", `Write exactly that, ${SHELL_FORM}.`];
  }
  if (/^["'][^"']*\/.*["']|^"[^"]*"\//.test(word)) {
    return ["quotes stay part of the path", "Take them out."];
  }
  if (/^(?:\|\|?|&&|[12]?>>?|2>&1)$/.test(word)) {
    return ["it is only an argument", `Move it into a script, ${SHELL_FORM}.`];
  }
  if (isProgram && /\s/.test(word) && !kindOf(word) && /^[^/]*\s|\s[-"'/$.]|\.\w+\s/.test(word)) {
    return ["it is all taken as the program's name", `Put the arguments in "args", ${SHELL_FORM}.`];
  }
  return undefined;
}

function needsShell({ handler, invocation: { argv } }: Hook): Finding[] {
  const { source, node } = handler;
  const { code, file } = interpreted(programName(argv[0] ?? ""), argv.slice(1)) ?? {};
  const nodes = [member(node, "command"), ...(member(node, "args")?.children ?? [])];
  return argv.flatMap((word, index) => {
    const [why, fix = ""] = (word !== code && mistakeIn(word.slice(0, 1000), index === 0)) || [];
    if (!why) return [];
    return {
      // A script may make its own sense of an argument.
      severity: index === 0 || word === file ? "error" : "warning",
      at: { ...inSource(source, nodes[index]?.start ?? node.start), handler },
      message: `With "args" no shell reads ${quote(nodes[index]?.value)}: ${why}`,
      fix,
    };
  });
}

/** Outside Git Bash, Windows finds the bash.exe of its Linux subsystem first. */
function startsWsl({ at, invocation }: Hook): Finding[] {
  if (process.platform !== "win32" || !/^bash(?:\.exe)?$/i.test(invocation.argv[0] ?? ""))
    return [];
  const message = 'With "args", Windows starts the bash of WSL and not Git Bash';
  return [{ severity: "warning", at, message, fix: 'Drop "args", and put it all in "command".' }];
}

export const execForm: Rule = {
  name: "exec-form",
  summary: 'A handler with "args" relies on a shell',
  check: ({ hooks }) =>
    hooks
      .filter(({ invocation }) => !invocation.shell)
      .flatMap((hook) => [...needsShell(hook), ...startsWsl(hook)]),
};
