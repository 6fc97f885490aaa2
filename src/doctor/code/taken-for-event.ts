import { type Code, nodesOfType } from "./code.ts";
import { isParse } from "./event-holders.ts";
import { finder } from "./search.ts";
import { commandsIn, filterOf, inputVariable } from "./shell-input.ts";
import { is } from "./tokens.ts";
import { functionAt } from "./usage.ts";
import { FROM_ENVIRONMENT } from "./variables.ts";

interface Taken {
  name: string;
  offset: number;
}

const EVENT_FIELD =
  /["'.](?:tool_\w|prompt\b|hook_event_name|session_id|transcript_path|stop_hook|last_assistant|file_path|command\b)/;
const EVENT_NAME = /^(?:HOOK_)?(?:INPUT|PAYLOAD|COMMAND)$/;

function inShell(code: Code): Taken[] {
  return commandsIn(code).flatMap((step) => {
    const { command, offset, branch } = step;
    const name = inputVariable(code, command);
    // A function's arguments are its caller's to give.
    if (!name || (/^\d/.test(name) && branch.owner !== undefined)) return [];
    const reader = filterOf(command) ?? code.embedded.get(step)?.text ?? "";
    const isSearched =
      step.name === "grep" && (EVENT_NAME.test(name) || EVENT_FIELD.test(step.text));
    return isSearched || EVENT_FIELD.test(reader) ? { name, offset } : [];
  });
}

const FIELD_NAME = /^(?:command|cmd|file(?:_?path)?|tool(?:_name|_input)?|(?:user_)?prompt)$/i;

/** `FILE_PATH="$1"` takes an argument for a field of the event. */
function fieldsFromArguments(code: Code): Taken[] {
  if (!code.file || code.text.includes("set --")) return [];
  // One that is used only if it is given is optional.
  const optional = new Set(code.text.match(/(?<=-n "\$\{?)\w+/g));
  return nodesOfType(code, "Assignment").flatMap(({ name, value, pos }) => {
    const isArgument = value.type === "Word" && /^\$(?:1|\{1(?::?-)?\})$/.test(value.value);
    const isField = isArgument && FIELD_NAME.test(name) && !functionAt(code, pos);
    return isField && !optional.has(name) ? { name: "1", offset: pos } : [];
  });
}

function inOtherCode({ text, tokens }: Code): Taken[] {
  if (!EVENT_FIELD.test(text)) return [];
  const variableAt = (index: number): string | undefined => {
    const { offset = 0 } = tokens[index] ?? {};
    if (/^(?:sys\.argv\[1|process\.argv\[2)\]/.test(text.slice(offset, offset + 20))) return "1";
    const [match] = text.slice(offset, offset + 100).matchAll(FROM_ENVIRONMENT);
    return match && match.index < 10 ? (match[1] ?? match[2]) : undefined;
  };
  const copies = new Map<string, string | undefined>();
  return tokens.flatMap((token, index) => {
    if (is(token, "=")) copies.set(tokens[index - 1]?.text ?? "", variableAt(index + 1));
    const name =
      isParse(token) && (copies.get(tokens[index + 2]?.text ?? "") ?? variableAt(index + 2));
    return name ? { name, offset: token.offset } : [];
  });
}

/** The variables that code reads as if they held the event, whatever they are called. */
export const takenForEvent = finder((code) =>
  code.language === "shell" ? [...inShell(code), ...fieldsFromArguments(code)] : inOtherCode(code),
);
