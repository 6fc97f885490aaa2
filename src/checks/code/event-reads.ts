import { once } from "../../base/collections.ts";
import { programName } from "../../base/paths.ts";
import { parseArgs } from "../../shell/index.ts";
import type { Code } from "./code.ts";
import type { CallStep, ShellCommand } from "./outline.ts";
import type { Script } from "./script.ts";
import { finder, mention } from "./search.ts";
import { variableOf } from "./shell-words.ts";
import { is, restOfStatement, type Token } from "./tokens.ts";
import { unpackedBefore } from "./variables.ts";

// How code gets at the event, and which of its top-level fields it reads.

export interface FieldRead {
  name: string;
  offset: number;
}

/** jq, and the programs that take its filters. */
export const JSON_READERS = ["jq", "jaq", "gojq", "yq", "jql", "fx", "dasel", "query-json"];

export const commandsIn = once(({ outline }: Code) =>
  outline.steps.filter(
    (step): step is CallStep & { command: ShellCommand } =>
      step.kind === "call" && step.command !== undefined,
  ),
);

/** The filter that a JSON reader applies to its standard input, if that is what this command is. */
export function filterOf({ words: [program = "", ...args] }: ShellCommand): string | undefined {
  if (!JSON_READERS.includes(programName(program))) return undefined;
  const given = args.filter((_, at) => !/^--(?:arg|argjson)$/.test(args[at - 2] ?? ""));
  const { operands } = parseArgs(given, { valued: "--arg --argjson --indent" });
  const hasNoInput = args.some((arg) => /^-[a-zA-Z]{0,4}n[a-zA-Z]{0,4}$|^--null-input/.test(arg));
  return operands.length === 1 && !hasNoInput ? operands[0] : undefined;
}

const READS_STDIN =
  /^["']?(?:\$\(|`)(?:timeout \w+ )?(?:cat(?: -| \/dev\/stdin)?|< ?\/dev\/stdin) ?(?:[)`|]|2>)/;

/** The shell variables that hold the event. */
export const eventVariables = once((code: Code): Set<string> => {
  const assigned = code.nodes.flatMap((node) =>
    node.type === "Assignment" && node.value.type === "Word" && READS_STDIN.test(node.value.text)
      ? node.name
      : [],
  );
  const read = commandsIn(code)
    .filter(({ name, command }) => name === "read" && command.input === "stdin")
    .map(({ command }) => command.words.at(-1) ?? "");
  return new Set([...assigned, ...read]);
});

export function getsEvent(code: Code, { command, branch }: CallStep): boolean {
  const input = command?.input ?? "other";
  // A function's input is whatever its caller gives it.
  if (typeof input === "string") return input === "stdin" && !branch.owner;
  return eventVariables(code).has(input.variable);
}

function shellFields(code: Code): FieldRead[] {
  return commandsIn(code).flatMap((step) => {
    const filter = getsEvent(code, step) ? filterOf(step.command) : undefined;
    // After a pipe, a path starts from something else.
    const first = filter?.split("|", 1)[0] ?? "";
    return Array.from(first.matchAll(/(?<![\w\])."?])\.([a-z_]\w*)/gi), ({ 1: name = "" }) => ({
      name,
      offset: step.offset,
    }));
  });
}

const PARSES = /^(?:json\.loads?|JSON\.parse|ConvertFrom-Json|json_decode|decode_json)$|\.json$/;
const NAMES_STDIN =
  /stdin|^In\.ReadToEnd$|^(?:read|get|load|parse)_?(?:hook_?)?(?:input|event|payload)$/i;
const ONLY_IN_EVENTS = ["hook_event_name", "transcript_path", "stop_hook_active"];

/** The field that is taken from the value that ends at this index: `["a"]`, `.a`, `.get("a")`. */
function fieldAfter(tokens: Token[], index: number): Token | undefined {
  const [next, second, , fourth] = tokens.slice(index + 1, index + 5);
  if (is(next, "[") && second?.kind === "string") return second;
  if (!is(next, ".") || second?.kind !== "word") return undefined;
  return is(second, "get") ? fourth : second;
}

function fieldOf(tokens: Token[], index: number): { holder: string; field: Token } | undefined {
  const token = tokens[index];
  if (token?.kind !== "word" || is(tokens[index - 1], ".")) return undefined;
  const [holder = "", member] = token.text.split(/\??\./, 2);
  const isGetter = /^(?:get|fetch|dig)$/.test(member ?? "");
  const field = isGetter ? tokens[index + 2] : member ? { ...token, text: member } : undefined;
  const found = field ?? fieldAfter(tokens, index);
  return found && (!isGetter || found.kind === "string") ? { holder, field: found } : undefined;
}

/** The variables that are only ever given the event or its text, and the fields taken unnamed. */
function eventHolders(tokens: Token[]): { holders: Map<string, boolean>; direct: Token[] } {
  const holders = new Map<string, boolean>();
  const direct: Token[] = [];
  const isEvent = (value: Token[]): boolean =>
    value.some(
      (token, at) =>
        NAMES_STDIN.test(token.text) ||
        holders.get(token.text) === true ||
        (/(?:readFileSync|open)$/.test(token.text) && is(value[at + 2], "0")),
    );
  tokens.forEach((token, index) => {
    if (token.kind === "word" && PARSES.test(token.text) && is(tokens[index + 1], "(")) {
      const field = fieldAfter(tokens, tokens[index + 1]?.partner ?? index);
      if (field && isEvent(restOfStatement(tokens, index + 2))) direct.push(field);
    }
    if (!is(token, "=") || is(tokens[index + 1], "{", "None", "null")) return;
    const value = restOfStatement(tokens, index + 1);
    const takesField = value.some((part, at) => is(part, ")", "]") && is(value[at + 1], "[", "."));
    const isCopy = !value.some((part, at) => holders.get(part.text) && is(value[at + 1], "["));
    const holds = isEvent(value) && isCopy && !takesField;
    const name = tokens[index - 1]?.text ?? "";
    if (name === "}") direct.push(...(holds ? unpackedBefore(tokens, index) : []));
    else holders.set(name, holds && holders.get(name) !== false && isReading(value));
  });
  return { holders, direct };
}

/** Whether a value is read or parsed, and not worked out from what was. */
function isReading(value: Token[]): boolean {
  return value.some(
    ({ text }) => PARSES.test(text) || NAMES_STDIN.test(text) || text.endsWith("readFileSync"),
  );
}

function tokenFields({ tokens }: Code): FieldRead[] {
  const { holders, direct } = eventHolders(tokens);
  const taken = tokens.flatMap((_, index) => fieldOf(tokens, index) ?? []);
  for (const { holder, field } of taken) {
    if (ONLY_IN_EVENTS.includes(field.text) && !holders.has(holder)) holders.set(holder, true);
  }
  const fields = taken.filter(({ holder }) => holders.get(holder)).map(({ field }) => field);
  return [...direct, ...fields].map(({ text, offset }) => ({
    name: text.split(".")[0] ?? "",
    offset,
  }));
}

export const fieldsRead = finder((code: Code) =>
  code.language === "shell" ? shellFields(code) : tokenFields(code),
);

const namesStdin = mention(
  /stdin|(?:readFileSync|open)\(\s{0,9}0\b|\/dev\/fd\/0|fileinput|\binput\(\)|<>|\bARGF\b|Console\]::In|\$input \|/i,
);

const takesStdin = finder((code: Code) =>
  commandsIn(code).filter(({ name, command }) => {
    const operands = command.words.slice(1).filter((word) => !word.startsWith("-"));
    const isFilter = /^(?:grep|sed|awk)$/.test(name) && operands.length === 1;
    const isReader = /^(?:read|xargs|tee)$/.test(name) || filterOf(command) !== undefined;
    const isCopy = /^(?:cat|head)$/.test(name) && !operands.some((word) => /\D/.test(word));
    return command.input === "stdin" && (isFilter || isReader || isCopy);
  }),
);

const holdsEvent = once(({ parts }: Script) => parts.some(({ code }) => eventVariables(code).size));

export function readsStdin(script: Script): boolean {
  return takesStdin(script).length > 0 || holdsEvent(script) || namesStdin(script) !== undefined;
}

/** The variable whose text a shell command is given on its input, through any plain copies. */
export function inputVariable(code: Code, { input }: ShellCommand): string | undefined {
  if (typeof input === "string") return undefined;
  return copiesIn(code).get(input.variable) ?? input.variable;
}

/** For each variable that is only ever a copy of another, that other. */
const copiesIn = once(({ nodes }: Code) => {
  const copies = new Map<string, string | undefined>();
  for (const node of nodes) {
    if (node.type !== "Assignment" || node.value.type !== "Word") continue;
    copies.set(node.name, copies.has(node.name) ? undefined : variableOf(node.value.value));
  }
  return copies;
});
