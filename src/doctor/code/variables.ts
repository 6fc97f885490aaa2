import type { SyntaxNode } from "unbash";
import { firstOfEach, once } from "../../base/collections.ts";
import { wordsOf } from "../../shell/index.ts";
import { type Code, nodesOfType } from "./code.ts";
import type { Script } from "./script.ts";
import { finder } from "./search.ts";
import { is, type Token } from "./tokens.ts";
import { functionAt } from "./usage.ts";

/** A variable that code reads, and that may come from its environment. */
export interface VariableRead {
  name: string;
  offset: number;
  hasFallback: boolean;
  isInline: boolean;
}

export const FROM_ENVIRONMENT =
  /(?:environ(?:\.get)?[[(]|getenv\(|\benv(?:\[|\{|\.(?:get|fetch)\())\s{0,20}["']?(\w+)|(?:(?:process|Bun)\.env\.|\$env:)(\w+)/gi;

/** The names in `{ a, b: c } =`, given the index of the sign. */
export function unpackedBefore(tokens: Token[], sign: number): Token[] {
  const open = is(tokens[sign - 1], "}") ? tokens[sign - 1]?.partner : undefined;
  if (open === undefined) return [];
  return tokens
    .slice(open + 1, Math.min(sign - 1, open + 100))
    .filter((token, at) => token.inside === open && is(tokens[open + at], "{", ","));
}

function shellReads(code: Code): Omit<VariableRead, "isInline">[] {
  const expansions = [
    ...nodesOfType(code, "SimpleExpansion"),
    ...nodesOfType(code, "ParameterExpansion"),
  ];
  return expansions
    .sort((a, b) => a.pos - b.pos)
    .map((node) => {
      const offset = node.pos;
      const isTested = /-[nz] "?$/.test(code.text.slice(Math.max(0, offset - 4), offset));
      return node.type === "SimpleExpansion"
        ? { name: node.text.slice(1), offset, hasFallback: isTested }
        : {
            name: node.parameter,
            offset,
            hasFallback: isTested || node.operation?.type === "Default",
          };
    });
}

function otherReads({ text, tokens }: Code): Omit<VariableRead, "isInline">[] {
  const named = Array.from(text.matchAll(FROM_ENVIRONMENT), (match) => ({
    text: match[1] ?? match[2] ?? "",
    offset: match.index,
  }));
  const unpacked = tokens.flatMap((token, index) =>
    is(token, "process.env") ? unpackedBefore(tokens, index - 1) : [],
  );
  return [...named, ...unpacked].map(({ text: name, offset }) => ({
    name,
    offset,
    hasFallback: true,
  }));
}

const allReads = finder((code: Code) => {
  const reads = code.language === "shell" ? shellReads(code) : otherReads(code);
  // One for each function, since a script may reach only some of a helper's.
  const firsts = firstOfEach(
    reads,
    ({ name, offset }) => `${name} ${functionAt(code, offset)?.start}`,
  );
  return firsts.map((read) => ({ ...read, isInline: code.isInline }));
});

/** The first read of each variable. */
export const variablesRead = once((script: Script) =>
  firstOfEach(allReads(script), ({ name }) => name),
);

const SETS_ITS_ARGUMENTS = /^(?:read|local|declare|getopts|mapfile|readarray|printf|env|eval)$/;

function namesSetBy(node: SyntaxNode): string[] {
  if (node.type === "Assignment") {
    // `A="${A:-}"` gives it nothing new.
    return node.text.includes(`{${node.name}:-}`) ? [] : [node.name];
  }
  if (node.type === "For" || node.type === "Select") return [node.name.value];
  const [name = "", ...args] = wordsOf(node);
  return SETS_ITS_ARGUMENTS.test(name) ? args.map((arg) => arg.split("=", 1)[0] ?? "") : [];
}

const setIn = once(({ nodes }: Code) => nodes.flatMap(namesSetBy));

/** The variables that its shell code sets. */
export const variablesSet = once(
  ({ parts }: Script) => new Set(parts.flatMap(({ code }) => setIn(code))),
);
