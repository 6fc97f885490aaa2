import { wordsOf } from "../../../shell/index.ts";
import type { Code } from "../../code/code.ts";
import { finder, mention } from "../../code/search.ts";
import { is } from "../../code/tokens.ts";
import { firstIn } from "../../hook.ts";
import type { Rule } from "../../rule.ts";

const TTY = "/dev/tty";
const SPELLINGS = [TTY, "$(tty)", "`tty`"];

function inShell({ nodes }: Code): { offset: number }[] {
  return nodes
    .filter((node) => {
      if (node.type === "Redirect")
        return node.operator !== "<" && SPELLINGS.includes(node.target?.value ?? "");
      if (node.type === "Assignment") return /[="-]\/dev\/tty[}"']{0,2}$/.test(node.text);
      const [name, ...args] = wordsOf(node);
      return name === "tee" && args.includes(TTY);
    })
    .map(({ pos }) => ({ offset: pos }));
}

/** As an argument or a variable's value. In a list, it is more likely a path that a guard allows. */
function inOtherCode({ tokens }: Code): { offset: number }[] {
  return tokens.filter(({ kind, text, inside }, index) => {
    if (kind !== "string" || !/(?:^|> ?)\/dev\/tty(?!\w)/.test(text)) return false;
    // Opened for reading, it is asked for its size, and that has a fallback.
    if (is(tokens[index + 1], ",") && /^r/.test(tokens[index + 2]?.text ?? "")) return false;
    const callee = is(tokens[inside], "(") ? (tokens[inside - 1]?.text ?? "") : undefined;
    return callee === undefined
      ? is(tokens[index - 1], "=", ">", ",", "-Path") && !is(tokens[inside], "[", "{")
      : /open|write|append|exec|system|run|spawn|path|file/i.test(callee);
  });
}

const terminalWrites = finder((code) =>
  SPELLINGS.some((name) => code.text.includes(name))
    ? [...inShell(code), ...inOtherCode(code)]
    : [],
);
const knowsTheWay = mention(/terminalSequence/);

export const noTerminal: Rule = {
  name: "no-terminal",
  summary: "A hook writes to the terminal, which hooks do not have",
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const write = firstIn(hook, (script) => terminalWrites(script)[0]);
      if (!write || firstIn(hook, knowsTheWay)) return [];
      return {
        severity: "warning",
        at: write.at,
        message: `A hook has no terminal, so writing to ${TTY} fails`,
        fix: 'Print {"terminalSequence": "\\u0007"}, and Claude Code writes it to the terminal.',
      };
    }),
};
