import { once } from "../../base/collections.ts";
import { UNKNOWN } from "../../base/marks.ts";
import type { Code } from "./code.ts";
import { eventValues } from "./event-holders.ts";
import type { Script } from "./script.ts";
import { finder } from "./search.ts";
import {
  type CommandStep,
  commandsIn,
  eventVariables,
  filterOf,
  getsEvent,
} from "./shell-input.ts";
import { is, type Token } from "./tokens.ts";
import { unpackedBefore } from "./variables.ts";

/** A top-level field of the event that code reads. */
export interface FieldRead {
  name: string;
  offset: number;
  /** The field is one of several that are tried in turn. */
  hasAlternative: boolean;
  /** The shell variable that it is read from, which a helper may have filled. */
  from?: string | undefined;
}

/** The key in a pattern that picks a field out of JSON text: `grep -o '"tool_name":…'`. */
function searchedKey({ name, command }: CommandStep): string | undefined {
  // With a file after the pattern, it does not read its input.
  const isSearch = name === "grep" || name === "sed";
  return isSearch ? /"(tool_name|tool_input)"/.exec(command.words.at(-1) ?? "")?.[1] : undefined;
}

/** Functions that take a field of the event by its name: `get() { jq "$1" <<<"$input"; }`. */
function eventGetters(code: Code): Set<string | undefined> {
  const gets = commandsIn(code)
    .filter((step) => step.branch.owner && getsEvent(code, step))
    .filter(({ command }) => /^\.?\$\{?1\b/.test(filterOf(command) ?? ""));
  return new Set(gets.map(({ branch }) => branch.owner));
}

function shellFields(code: Code): FieldRead[] {
  const getters = eventGetters(code);
  return commandsIn(code).flatMap((step): FieldRead | FieldRead[] => {
    const { command, offset } = step;
    if (getters.has(step.name)) {
      const name =
        command.words.length === 2 && /^\.?(\w+)[\w.]*$/.exec(command.words[1] ?? "")?.[1];
      return name ? { name, offset, hasAlternative: false } : [];
    }
    const from = typeof command.input === "object" ? command.input.variable : undefined;
    if (!from && !getsEvent(code, step)) return [];
    const key = searchedKey(step);
    if (key) return { name: key, offset, hasAlternative: false, from };
    // After a pipe, a path starts from something else.
    const first = filterOf(command)?.split("|", 1)[0];
    if (!first) return [];
    const hasAlternative = /\/\/ ?\./.test(first);
    const paths = first.match(/(?<![\w\])."?])\.[a-z_]\w*/gi) ?? [];
    return paths.map((path) => ({ name: path.slice(1), offset, hasAlternative, from }));
  });
}

const ONLY_IN_EVENTS = ["hook_event_name", "transcript_path", "stop_hook_active"];

/** The field that is taken from the value that ends at this index: `["a"]`, `.a`, `.get("a")`. */
function fieldAfter(tokens: Token[], index: number): Token | undefined {
  const [next, second] = [tokens[index + 1], tokens[index + 2]];
  if (is(next, "[") && second?.kind === "string") return second;
  // Ruby's `[:a]` and Perl's `->{a}`.
  if (is(next, "[") && is(second, ":")) return tokens[index + 3];
  if (is(next, "-") && is(second, ">") && is(tokens[index + 3], "{")) return tokens[index + 4];
  if (!is(next, ".") || second?.kind !== "word") return undefined;
  return is(second, "get") ? tokens[index + 4] : second;
}

interface Access {
  holder: string;
  field: Token;
}

/** `holder.field`, in any of its spellings. */
function accessAt(tokens: Token[], index: number): Access | undefined {
  const token = tokens[index];
  if (token?.kind !== "word" || is(tokens[index - 1], ".")) return undefined;
  const [holder = "", member] = token.text.includes(".")
    ? token.text.split(/\??\./, 2)
    : [token.text];
  if (member === undefined) {
    const field = fieldAfter(tokens, index);
    return field && { holder, field };
  }
  if (!/^(?:get|fetch|dig)$/.test(member)) return { holder, field: { ...token, text: member } };
  const isSymbol = is(tokens[index + 2], ":");
  const key = tokens[index + (isSymbol ? 3 : 2)];
  return key && (isSymbol || key.kind === "string") ? { holder, field: key } : undefined;
}

/** `"field" in holder`. */
function presenceAt(tokens: Token[], index: number): Access | undefined {
  const [field, holder] = [tokens[index - 1], tokens[index + 1]];
  const isWhole = !is(tokens[index + 2], "[", "(");
  const isTest = is(tokens[index], "in") && field?.kind === "string" && isWhole;
  return isTest && holder ? { holder: holder.text, field } : undefined;
}

const FILLED_IN = /\{ ?(\w{1,40})(?:\.get\(["']|\[["':]|\??\.)(\w+)/g;

/** Fields that are filled into a string: `${event.prompt}`, `{event["prompt"]}`. */
function accessesInside(token: Token, text: string): Access[] {
  if (token.kind !== "string" || !token.text.includes(UNKNOWN)) return [];
  const matches = text.slice(token.offset, token.end).matchAll(FILLED_IN);
  return Array.from(matches, ({ 1: holder = "", 2: name = "", index }) => ({
    holder,
    field: { ...token, text: name, offset: token.offset + index },
  }));
}

/** A field that the script adds itself is not the agent's to send. */
function isAssigned({ field }: Access, text: string): boolean {
  return /^[\]}]? ?=[^=~>]/.test(text.slice(field.end, field.end + 4));
}

function tokenFields(code: Code): FieldRead[] {
  const { tokens, text } = code;
  const { isEvent, parses, holders } = eventValues(code);
  const accesses = tokens.flatMap(
    (token, at) => accessAt(tokens, at) ?? accessesInside(token, text),
  );
  const tested = tokens.flatMap((_, index) => presenceAt(tokens, index) ?? []);
  for (const { holder, field } of accesses) {
    if (ONLY_IN_EVENTS.includes(field.text) && !holders.has(holder)) holders.set(holder, true);
  }
  const ofEvent = [...accesses, ...tested].filter(({ holder }) => holders.get(holder));
  const own = new Set(
    ofEvent.filter((one) => isAssigned(one, text)).map(({ field }) => field.text),
  );
  const named = ofEvent.map(({ field }) => field).filter((field) => !own.has(field.text));
  const unnamed = tokens.flatMap((token, index) => {
    if (parses.has(token)) return fieldAfter(tokens, tokens[index + 1]?.partner ?? index) ?? [];
    return is(token, "=") && isEvent(index + 1) ? unpackedBefore(tokens, index) : [];
  });
  return [...unnamed, ...named].map(({ text: path, offset }) => {
    const around = text.slice(Math.max(0, offset - 30), offset + 60).match(/^.*$/gm) ?? [];
    const hasAlternative = around.some((line) => line.includes(path) && ANOTHER_FIELD.test(line));
    return { name: path.split(".")[0] ?? "", offset, hasAlternative };
  });
}

const ANOTHER_FIELD = /(?: or|\|\||\?\?) \w+\??[.[]/;

const allFields = finder((code: Code) =>
  code.language === "shell" ? shellFields(code) : tokenFields(code),
);

export const fieldsRead = once((script: Script) => {
  const holders = new Set(script.parts.flatMap(({ code }) => [...eventVariables(code)]));
  return allFields(script).filter(({ part, from }) => (from ? holders.has(from) : part.hasEvent));
});

const NAMES_STDIN =
  /stdin|(?:readFileSync|open)\(\s{0,9}0\b|\/dev\/fd\/0|fileinput|\binput\(\)|<>|\bARGF\b|Console\]::In|\$input \|/i;

const takesStdin = once((code: Code): boolean => {
  if (code.language !== "shell") return NAMES_STDIN.test(code.text);
  const takes = commandsIn(code).some(({ name, command }) => {
    const operands = command.words.slice(1).filter((word) => !word.startsWith("-"));
    const isFilter = /^(?:grep|sed|awk)$/.test(name) && operands.length === 1;
    const isReader = /^(?:read|xargs|tee)$/.test(name) || filterOf(command) !== undefined;
    const isCopy = /^(?:cat|head)$/.test(name) && !operands.some((word) => /\D/.test(word));
    return command.input === "stdin" && (isFilter || isReader || isCopy);
  });
  return takes || eventVariables(code).size > 0 || code.text.includes("/dev/stdin");
});

export function readsStdin({ parts }: Script): boolean {
  return parts.some(({ code, hasEvent }) => hasEvent && takesStdin(code));
}
