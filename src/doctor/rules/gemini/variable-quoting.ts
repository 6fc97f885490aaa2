import { FOLDER_VARIABLE, quotedFolder } from "../../../agents/gemini/invocation.ts";
import { member } from "../../../settings/documents/tree.ts";
import { editRepair, type Finding } from "../../finding.ts";
import type { Hook } from "../../hook.ts";
import { editInString } from "../../json-string.ts";
import type { Rule } from "../../rule.ts";
import { variableQuoting } from "../variable-quoting.ts";

const QUOTED = /\\.|"(?:[^"\\]|\\.)*"?|'[^']*'?/gs;

/** The client puts its own quotes around the path, and they clash with the command's. */
function quotedTwice({ handler, text, at, invocation }: Hook): Finding[] {
  const breaksHere = quotedFolder(invocation.cwd) !== invocation.cwd;
  const node = member(handler.node, "command");
  return [...text.matchAll(QUOTED)].flatMap(({ 0: quoted, index: start }) =>
    [...quoted.matchAll(FOLDER_VARIABLE)].map(({ 0: variable, index }): Finding => {
      const braced = `\${${variable.slice(1)}}`;
      const span: [number, number] = [start + index, start + index + variable.length];
      const edit = quoted.startsWith('"')
        ? node && editInString(handler.source, node, span, braced)
        : undefined;
      return {
        severity: breaksHere ? "error" : "warning",
        at,
        message: `Gemini CLI quotes ${variable} itself, so inside quotes it breaks in ${breaksHere ? "this path" : "a path with a space"}`,
        fix: `Write "${braced}", with braces and in double quotes.`,
        repair: editRepair(handler.source, edit),
      };
    }),
  );
}

export const projectVariableQuoting: Rule = {
  ...variableQuoting,
  async check(subject) {
    // With braces, the shell expands it as it does any variable.
    const hooks = subject.hooks.filter(({ text }) => text.search(FOLDER_VARIABLE) < 0);
    return [
      ...subject.hooks.flatMap(quotedTwice),
      ...(await variableQuoting.check({ ...subject, hooks })),
    ];
  },
};
