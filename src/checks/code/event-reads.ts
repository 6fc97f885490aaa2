import { once } from "../../base/collections.ts";
import type { Code } from "./code.ts";
import { eventValues } from "./event-holders.ts";
import type { Script } from "./script.ts";
import { finder } from "./search.ts";
import { commandsIn, eventVariables, filterOf, getsEvent } from "./shell-input.ts";
import { is, type Token } from "./tokens.ts";
import { unpackedBefore } from "./variables.ts";

/** A top-level field of the event that code reads. */
export interface FieldRead {
  name: string;
  offset: number;
  /** It is one of several that are tried in turn. */
  hasAlternative: boolean;
  /** The shell variable that it is read from, which a helper may have filled. */
  from?: string | undefined;
}

function shellFields(code: Code): FieldRead[] {
  return commandsIn(code).flatMap((step) => {
    const { command, offset } = step;
    const from = typeof command.input === "object" ? command.input.variable : undefined;
    const filter = from || getsEvent(code, step) ? filterOf(command) : undefined;
    // After a pipe, a path starts from something else.
    const first = filter?.split("|", 1)[0] ?? "";
    const hasAlternative = /\/\/ ?\./.test(first);
    const paths = first.matchAll(/(?<![\w\])."?])\.([a-z_]\w*)/gi);
    return Array.from(paths, ({ 1: name = "" }) => ({ name, offset, hasAlternative, from }));
  });
}

const ONLY_IN_EVENTS = ["hook_event_name", "transcript_path", "stop_hook_active"];

/** The field that is taken from the value that ends at this index: `["a"]`, `.a`, `.get("a")`. */
function fieldAfter(tokens: Token[], index: number): Token | undefined {
  const [next, second] = [tokens[index + 1], tokens[index + 2]];
  if (is(next, "[") && second?.kind === "string") return second;
  if (!is(next, ".") || second?.kind !== "word") return undefined;
  return is(second, "get") ? tokens[index + 4] : second;
}

/** `holder.field`, in any of its spellings. */
function accessAt(tokens: Token[], index: number): { holder: string; field: Token } | undefined {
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
  const key = tokens[index + 2];
  return key?.kind === "string" ? { holder, field: key } : undefined;
}

function tokenFields(code: Code): FieldRead[] {
  const { tokens, text } = code;
  const { isEvent, parses, holders } = eventValues(code);
  const accesses = tokens.flatMap((_, index) => accessAt(tokens, index) ?? []);
  for (const { holder, field } of accesses) {
    if (ONLY_IN_EVENTS.includes(field.text) && !holders.has(holder)) holders.set(holder, true);
  }
  const named = accesses.filter(({ holder }) => holders.get(holder)).map(({ field }) => field);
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
