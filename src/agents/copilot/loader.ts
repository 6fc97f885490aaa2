import type { JsonObject } from "../../base/json.ts";
import { member } from "../../settings/documents/tree.ts";
import { quote } from "../../settings/field-types.ts";
import {
  byteOrderMark,
  comments,
  emptyFile,
  overwrittenKeys,
  strayHooks,
  trailingCommas,
  wrongVersion,
} from "../../settings/file-faults.ts";
import { readFlat, readGroup } from "../../settings/handlers.ts";
import type { Loader } from "../../settings/load.ts";
import {
  type Cost,
  type Fault,
  type Handler,
  type SourceFile,
  specOf,
} from "../../settings/source.ts";

const SHELL_KEYS =
  process.platform === "win32"
    ? ["powershell", "command", "bash"]
    : ["bash", "command", "powershell"];
/** Copilot CLI runs the first of these that a handler has, even the one for another system. */
const COMMAND_KEYS = ["exec", ...SHELL_KEYS];

/** A file under hooks/, and not one of the settings files that have a `hooks` key too. */
export function isHooksFile({ file }: SourceFile): boolean {
  return !/(?:copilot|\.claude)[\\/]settings(?:\.local)?\.json$/.test(file);
}

function commandKey(fields: JsonObject): string {
  return COMMAND_KEYS.find((key) => fields[key] !== undefined) ?? "command";
}

function refusal(handler: Handler, effect: Cost): Fault | undefined {
  const { source, event, matcher, type, fields, node, group } = handler;
  if (type === "command" && !COMMAND_KEYS.some((key) => fields[key])) {
    const [message, fix] = [
      "This handler has no command",
      'Add "command", or "bash" and "powershell".',
    ];
    return { rule: "missing-field", offset: node.start, message, fix, effect };
  }
  if (!specOf(handler).matches) return undefined;
  const fault = {
    rule: "wrong-type",
    offset: (member(group, "matcher") ?? node).start,
    effect,
  } as const;
  if (matcher === "") {
    return {
      ...fault,
      message: '"matcher" is empty',
      fix: 'Take "matcher" out, which matches everything too.',
    };
  }
  if (source.agent.readMatcher(matcher, event).kind !== "invalid") return undefined;
  const fix = matcher === "*" ? 'Take "matcher" out, or use ".*".' : "Fix the pattern.";
  return {
    ...fault,
    message: `Matcher ${quote(matcher)} is not a valid regex`,
    fix,
    effect: "never-runs",
  };
}

export const loader: Loader = {
  readEntry: (reader, node, index) =>
    (member(node, "hooks") ? readGroup : readFlat)(reader, node, index),
  costOf: (source, event) => (event && isHooksFile(source) ? "never-runs" : "drops-file"),
  misplacedType: "malformed",
  usualType: "command",
  commandKey,
  refusal,

  fileFaults: (source, document) => [
    ...byteOrderMark(document),
    ...(isHooksFile(source) ? [...emptyFile(document), ...wrongVersion(document)] : []),
    ...(source.origin === "user" && !isHooksFile(source)
      ? []
      : [...comments(document), ...trailingCommas(document)]),
    ...overwrittenKeys(source.agent, document),
    ...strayHooks(source.agent, document),
  ],
};
