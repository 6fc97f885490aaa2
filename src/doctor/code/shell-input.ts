import { once } from "../../base/collections.ts";
import { programName } from "../../base/paths.ts";
import { parseArgs } from "../../shell/index.ts";
import { type Code, nodesOfType } from "./code.ts";
import type { CallStep, ShellCommand } from "./outline.ts";
import { variableOf } from "./shell-words.ts";

// What the commands of a shell script are given on their standard input.

export type CommandStep = CallStep & { command: ShellCommand };

/** jq, and the programs that take its filters. */
export const JSON_READERS = ["jq", "jaq", "gojq", "yq", "jql", "fx", "dasel", "query-json"];

export const commandsIn = once(({ outline }: Code) =>
  outline.steps.filter((step): step is CommandStep => "command" in step),
);

/** The filter that a JSON reader applies to its standard input, if that is what this command is. */
export function filterOf({ words }: ShellCommand): string | undefined {
  if (words.length < 2 || !JSON_READERS.includes(programName(words[0] ?? ""))) return undefined;
  const args = words.slice(1);
  const given = args.filter((_, at) => !/^--(?:arg|argjson)$/.test(args[at - 2] ?? ""));
  const { operands } = parseArgs(given, { valued: "--arg --argjson --indent" });
  const hasNoInput = args.some((arg) => /^-[a-zA-Z]{0,4}n[a-zA-Z]{0,4}$|^--null-input/.test(arg));
  return operands.length === 1 && !hasNoInput ? operands[0] : undefined;
}

const READS_STDIN =
  /^["']?(?:\$\(|`)(?:timeout \w+ )?(?:cat(?: -| \/dev\/stdin)?|< ?\/dev\/stdin) ?(?:[)`|]|2>)/;

/** The variables that hold the event. */
export const eventVariables = once((code: Code): Set<string> => {
  const assigned = nodesOfType(code, "Assignment")
    .filter(({ value }) => value.type === "Word" && READS_STDIN.test(value.text))
    .map(({ name }) => name);
  const read = commandsIn(code)
    .filter(({ name, command }) => name === "read" && command.input === "stdin")
    .map(({ command }) => command.words.at(-1) ?? "");
  return new Set([...assigned, ...read]);
});

export function getsEvent(code: Code, { command, branch }: CallStep): boolean {
  const input = command?.input ?? "other";
  if (typeof input === "object") return eventVariables(code).has(input.variable);
  // Any other function's input is whatever its caller gives it.
  return input === "stdin" && (branch.owner ?? "main") === "main";
}

/** For each variable that is only ever a copy of another, that other. */
const copiesIn = once((code: Code) => {
  const copies = new Map<string, string | undefined>();
  for (const node of nodesOfType(code, "Assignment")) {
    if (node.value.type !== "Word") continue;
    copies.set(node.name, copies.has(node.name) ? undefined : variableOf(node.value.value));
  }
  return copies;
});

/** The variable whose text a command is given, through any plain copy. */
export function inputVariable(code: Code, { input }: ShellCommand): string | undefined {
  if (typeof input === "string") return undefined;
  return copiesIn(code).get(input.variable) ?? input.variable;
}
