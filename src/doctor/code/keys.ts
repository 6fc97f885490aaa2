import { UNKNOWN } from "../../base/marks.ts";
import { type Code, nodesOfType } from "./code.ts";
import { finder } from "./search.ts";
import { literalOf } from "./shell-words.ts";
import { is, lastName, scan, type Token } from "./tokens.ts";

/** A key of an answer that code builds: in an object, in JSON text, or in a jq program. */
export interface Key {
  name: string;
  offset: number;
  /** The key whose value holds it, where that is in sight. */
  parent: string | undefined;
  /** All the keys of its object. */
  siblings: ReadonlySet<string>;
  /** The key's value if that is a string, `{}` for an empty object, and otherwise nothing. */
  value: string | undefined;
  /** The key's object goes straight into `JSON.stringify` or its like. */
  isSerialised: boolean;
}

const ANSWER_KEY =
  /additionalContext|permission|decision|behavior|hookSpecificOutput|hookEventName|updatedInput|systemMessage|suppressOutput|terminalSequence/;
const SERIALISES = /^(?:JSON\.(?:stringify|generate|dump)|json\.dumps?)$/;

/** The object that a key is in, if the token at this index is a key. */
function objectAround(tokens: Token[], index: number): Token | undefined {
  const [before, token, after] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  const object = tokens[token?.inside ?? -1];
  const startsMember = is(before, "{", "(", "[", ",", ";") || token?.indent !== undefined;
  if (!object || !startsMember) return undefined;
  const isHashtable = is(tokens[(token?.inside ?? 0) - 1], "@");
  const isShorthand = token?.kind === "word" && is(object, "{") && is(after, ",", "}");
  const isNamed = is(after, ":", "=>") || (is(after, "=") && (isHashtable || is(object, "(")));
  // `const { a } = b` reads a key, and `a: "b" | "c"` is a type.
  const isRead = is(tokens[(object.partner ?? -2) + 1], "=", "from");
  const isType = is(tokens[index + 2], "string") || is(tokens[index + 3], "|");
  return (isNamed || isShorthand) && !isRead && !isType ? object : undefined;
}

function valueAt(tokens: Token[], index: number): string | undefined {
  const [first, second] = [tokens[index], tokens[index + 1]];
  if (first?.kind === "string") return first.text.includes(UNKNOWN) ? undefined : first.text;
  const isEmpty = is(first, "{") && is(second, "}") && !is(tokens[index + 2], "|", "+", "*");
  const isEmptyDict = is(first, "dict") && is(tokens[index + 2], ")");
  return isEmpty || isEmptyDict ? "{}" : undefined;
}

/** `answer.decision = …` and `answer["decision"] = …`. */
function assignedKey(tokens: Token[], index: number): Key | undefined {
  const { text = "", offset = 0, kind } = tokens[index] ?? {};
  const isSubscript = kind === "string" && is(tokens[index + 1], "]");
  const sign = index + (isSubscript ? 2 : 1);
  if (!is(tokens[sign], "=") || !(isSubscript || text.includes("."))) return undefined;
  const parent = isSubscript ? tokens[index - 3]?.text : text.split(".").at(-2);
  const value = valueAt(tokens, sign + 1)?.replace("{}", "") || undefined;
  return { name: lastName(text), offset, parent, siblings: new Set(), value, isSerialised: false };
}

function keysAmong(tokens: Token[]): Key[] {
  const objects = new Map<Token, Set<string>>();
  return tokens.flatMap(({ kind, text: name, offset, inside }, index) => {
    if ((kind !== "word" && kind !== "string") || !ANSWER_KEY.test(name)) return [];
    const object = objectAround(tokens, index);
    if (!object) return assignedKey(tokens, index) ?? [];
    const siblings = (objects.get(object) ?? new Set<string>()).add(name);
    objects.set(object, siblings);
    const start = is(tokens[inside - 1], "@") ? inside - 1 : inside;
    const [holder, sign] = [tokens[start - 2], tokens[start - 1]];
    const parent = is(sign, ":", "=>", "=") ? holder?.text : undefined;
    const isSerialised = is(sign, "(") && SERIALISES.test(holder?.text ?? "");
    return { name, offset, parent, siblings, value: valueAt(tokens, index + 2), isSerialised };
  });
}

function keysInText(text: string, offset: number): Key[] {
  if (!text.includes("{") || !ANSWER_KEY.test(text)) return [];
  return keysAmong(scan(text, "javascript").tokens).map((key) => ({ ...key, offset }));
}

export const keysOf = finder((code: Code): Key[] => {
  if (!ANSWER_KEY.test(code.text)) return [];
  const strings = code.tokens.filter(({ kind }) => kind === "string");
  const words = [...nodesOfType(code, "Word"), ...nodesOfType(code, "HereDocBody")];
  return [
    ...keysAmong(code.tokens),
    ...strings.flatMap(({ text, offset }) => keysInText(text, offset)),
    ...words.flatMap((word) => keysInText(literalOf(word), word.pos)),
  ];
});
