import { UNKNOWN } from "../../base/marks.ts";
import { invoke, MAX_DEPTH } from "./call.ts";
import { type Frame, unknownInput } from "./frame.ts";
import { recordChange } from "./record.ts";
import { type State, valuesOf } from "./state.ts";

// The plain word scan, for text that has no tree: zsh, broken syntax or very deep nesting.

const KEYWORD = /^(?:if|then|elif|else|do|while|until|!|\w+=.*)$/s;
const REDIRECTION = /^[\d*]?>[>|!]?$/;

const COMMENT = /(?<!\S)#[^\n]*/;
const QUOTED = /'[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"|\\./;
const MARK = /[\d*]?>[>|!]?|\$\{\w+\}|\{\}|\$\(|\]\]|[;&|(){}\n]|[ \t\r]+/;
const PLAIN = /[^\s;&|(){}<>'"`\\$]+|./;
const TOKEN = new RegExp(
  [COMMENT, QUOTED, MARK, PLAIN].map(({ source }) => source).join("|"),
  "gs",
);

/** Splits text into commands and their words, minding only quotes and separators. */
function split(text: string, state: State): string[][] {
  const commands: string[][] = [[]];
  let word: string | undefined;
  const endWord = (): void => {
    if (word !== undefined) commands.at(-1)?.push(withVariables(word, state));
    word = undefined;
  };
  for (const [token] of text.matchAll(TOKEN)) {
    if (/^(?:[;&|(){}\n`]|\$\(|\]\])$/.test(token)) {
      // `rm -r dist/$(x)` and `rm -r dist/{a,..}` have a target that goes on unseen.
      if (/^(?:\$\(|[({`])$/.test(token) && (word !== undefined || token !== "{")) {
        word = (word ?? "") + UNKNOWN;
      }
      endWord();
      commands.push([]);
    } else if (REDIRECTION.test(token)) {
      endWord();
      commands.at(-1)?.push(token);
    } else if (/^(?:[ \t\r]|[\\`]\n|["']$)/.test(token)) endWord();
    else if (/^["']/.test(token)) word = (word ?? "") + token.slice(1, -1);
    else if (token.startsWith("#") && word === undefined) continue;
    else word = (word ?? "") + token.replace(/^\\(?=.)/, "");
  }
  endWord();
  return commands;
}

function withVariables(word: string, state: State): string {
  const known = (name: string): string => valuesOf(state, name).join(" ") || UNKNOWN;
  return word.replace(/^~(?=[\\/]|$)/, () => known("HOME")).replace(/\$(?:\{\w+\}|\w+)/g, UNKNOWN);
}

/** Drops heredoc bodies, which are data more often than not. */
function withoutBodies(text: string): string {
  let end: string | undefined;
  const isCode = (line: string): boolean => {
    if (end === undefined) {
      end = /(?<!<)<<-? ?["']?([a-z_]\w*)/i.exec(line)?.[1];
      return true;
    }
    if (line.trim() === end) end = undefined;
    return end === undefined;
  };
  return text.split("\n").filter(isCode).join("\n");
}

export function scan(text: string, start: State, outer: Frame): void {
  // With no depth left, quotes can hold nothing that is followed, so their words count as written.
  const flat = outer.depth > MAX_DEPTH ? text.replace(/["'\\]/g, " ") : text;
  let state = start;
  for (const words of split(withoutBodies(flat), start)) {
    const source = words.slice(0, 24).join(" ");
    const frame = { ...outer, input: unknownInput, source, certain: false };
    const argv = words.filter((word, index) => {
      const before = words[index - 1] ?? "";
      if (!REDIRECTION.test(before)) return !REDIRECTION.test(word);
      recordChange({ action: "write", path: word, append: before.endsWith(">>") }, state, frame);
      return false;
    });
    const first = argv.findIndex((word) => word !== UNKNOWN && !KEYWORD.test(word));
    if (first >= 0) state = invoke(argv.slice(first), state, frame).ok[0] ?? state;
  }
}
