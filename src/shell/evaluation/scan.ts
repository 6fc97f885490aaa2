import { UNKNOWN } from "../../base/marks.ts";
import { POWERSHELL_ALIASES } from "../programs/windows.ts";
import type { Dialect } from "../types.ts";
import { invoke, MAX_DEPTH } from "./call.ts";
import { type Frame, unknownInput } from "./frame.ts";
import { recordChange } from "./record.ts";
import { type State, valuesOf } from "./state.ts";

// The plain word scan, for text that has no tree: PowerShell, zsh, broken or very deep nesting.

const KEYWORD = /^(?:if|then|elif|else|do|while|until|!|\.|@|\w+=.*|=)$/s;
const REDIRECTION = /^[\d*]?>[>|!]?$/;

function tokenizer(dialect: Dialect): RegExp {
  const esc = dialect === "posix" ? "\\\\" : "`";
  const comment = "(?<!\\S)#[^\\n]*";
  const quoted = `'[^']*'|"[^"${esc}]*(?:${esc}.[^"${esc}]*)*"`;
  const marks = String.raw`[\d*]?>[>|!]?|\$\{\w+\}|\{\}|\$\(|\]\]|[;&|(){}\n]|[ \t\r]+`;
  return new RegExp(`${comment}|${quoted}|${esc}.|${marks}|[^\\s;&|(){}<>'"\`${esc}$]+|.`, "gs");
}

/** Splits text into commands and their words, minding only quotes and separators. */
function split(text: string, dialect: Dialect, state: State): string[][] {
  const commands: string[][] = [[]];
  let word: string | undefined;
  const endWord = (): void => {
    if (word !== undefined) commands.at(-1)?.push(withVariables(word, state));
    word = undefined;
  };
  for (const [token] of text.matchAll(tokenizer(dialect))) {
    if (/^(?:[;&|(){}\n`]|\$\(|\]\])$/.test(token)) {
      // `rm -r dist/$(x)` and `rm -r dist/{a,..}` have a target that goes on unseen.
      if (/^(?:\$\(|[({`])$/.test(token) && (word !== undefined || token !== "{")) {
        word = (word ?? "") + UNKNOWN;
      }
      endWord();
      commands.push(token === "|" ? ["|"] : []);
    } else if (REDIRECTION.test(token)) {
      endWord();
      commands.at(-1)?.push(token);
    } else if (/^(?:[ \t\r]|[\\`]\n|["']$)/.test(token)) endWord();
    else if (/^["']/.test(token)) word = (word ?? "") + token.slice(1, -1);
    else if (token.startsWith("#") && word === undefined) continue;
    else word = (word ?? "") + token.replace(dialect === "posix" ? /^\\(?=.)/ : /^`/, "");
  }
  endWord();
  return commands;
}

function withVariables(word: string, state: State): string {
  const known = (name: string): string => valuesOf(state, name).join(" ") || UNKNOWN;
  return word
    .replace(/^~(?=[\\/]|$)/, () => known("HOME"))
    .replace(/(?<!:)\$(?:\{\w+\}|env:\w+|\w+)|%\w+%/gi, UNKNOWN);
}

/** Drops heredoc and here-string bodies, which are data more often than not. */
function withoutBodies(text: string): string {
  let end: string | undefined;
  const isCode = (line: string): boolean => {
    if (end !== undefined) {
      if (line.trim() === end || (end.endsWith("@") && line.startsWith(end))) end = undefined;
      return end === undefined;
    }
    const [, word, quote] = /(?<!<)<<-? ?["']?([a-z_]\w*)|@(["'])\r?$/i.exec(line) ?? [];
    end = word ?? (quote && `${quote}@`);
    return true;
  };
  return text.split("\n").filter(isCode).join("\n");
}

export function scan(text: string, dialect: Dialect, start: State, outer: Frame): void {
  // With no depth left, quotes can hold nothing that is followed, so their words count as written.
  const flat = outer.depth > MAX_DEPTH ? text.replace(/["'\\]/g, " ") : text;
  let state = start;
  let listsATree = false;
  for (const command of split(withoutBodies(flat), dialect, start)) {
    const piped = command[0] === "|";
    const words = command.slice(piped ? 1 : 0);
    // `Get-ChildItem -Recurse | Remove-Item` deletes all through a tree.
    const sweeping: boolean = piped && listsATree;
    listsATree = sweeping || (dialect === "powershell" && words.some((w) => /^-rec/i.test(w)));
    const source = words.slice(0, 24).join(" ");
    const frame = { ...outer, input: unknownInput, source, sweeping, certain: false };

    const argv = words.filter((word, index) => {
      const isTarget = REDIRECTION.test(words[index - 1] ?? "");
      if (isTarget)
        recordChange(
          { action: "write", path: word, append: words[index - 1]?.endsWith(">>") },
          state,
          frame,
        );
      return !isTarget && !REDIRECTION.test(word);
    });
    const first = argv.findIndex((word) => word !== UNKNOWN && !KEYWORD.test(word));
    const [name = "", ...args] = first < 0 ? [] : argv.slice(first);
    const alias = dialect === "powershell" && POWERSHELL_ALIASES.get(name.toLowerCase());
    if (sweeping) args.push(UNKNOWN);
    if (name) state = invoke([alias || name, ...args], state, frame).ok[0] ?? state;
  }
}
