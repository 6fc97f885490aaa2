import type { JsonDocument } from "../../settings/documents/json.ts";
import { itemsOf, member, members } from "../../settings/documents/tree.ts";
import { quote } from "../../settings/field-types.ts";
import {
  byteOrderMark,
  comments,
  emptyFile,
  mistypedSettings,
  repeatedKeys,
  strayHooks,
  trailingCommas,
} from "../../settings/file-faults.ts";
import { isManifest } from "../../settings/files.ts";
import { readGroup } from "../../settings/handlers.ts";
import type { Loader } from "../../settings/load.ts";
import type { Fault, Handler, Source } from "../../settings/source.ts";

const WINDOWS_KEYS = ["commandWindows", "command_windows"];
/** What TOML files keep among the events: trust records, and the folder of managed scripts. */
const NOT_EVENTS = ["state", "managed_dir", "windows_managed_dir"];

/** Any key but `hooks` and `description` drops the file. */
function topLevelFaults({ agent }: Source, document: JsonDocument): Fault[] {
  const misplaced = strayHooks(agent, document, () => true);
  const strays = members(document.root)
    .filter(({ key }) => key !== "hooks" && key !== "description")
    .filter(({ start, end }) => !misplaced.some(({ offset }) => start <= offset && offset < end))
    .map(
      ({ key, start }): Fault => ({
        rule: "unknown-key",
        offset: start,
        message: `${quote(key)} is not allowed at the top level`,
        fix: 'Keep only "hooks" and "description".',
        effect: "drops-file",
      }),
    );
  const isNull = member(document.root, "description")?.value === null;
  const mistyped = isNull ? [] : mistypedSettings(document, { description: "string" });
  return [...mistyped, ...misplaced, ...strays];
}

function twoSpellings({ node }: Handler): Fault | undefined {
  const [first, second] = WINDOWS_KEYS.map((key) => member(node, key));
  if (!first || !second) return undefined;
  const message = '"commandWindows" and "command_windows" are one key, which is here twice';
  return {
    rule: "duplicate-key",
    offset: second.start,
    message,
    fix: "Keep one.",
    effect: "drops-file",
  };
}

function cannotBlock({ event, fields, node }: Handler): Fault | undefined {
  if (fields.onFailure !== "block" || !(fields.async || event === "SessionEnd")) return undefined;
  return {
    rule: "unsupported-handler",
    offset: (member(node, "onFailure") ?? node).start,
    message: 'Codex skips a handler that cannot block yet has "onFailure": "block"',
    fix: 'Take out "onFailure".',
    effect: "never-runs",
  };
}

export const loader: Loader = {
  readEntry: readGroup,
  costOf: () => "drops-file",
  emptyGroup: "never-runs",
  takesNull: true,

  fileFaults: (source, document) => [
    ...byteOrderMark(document),
    ...emptyFile(document),
    ...comments(document),
    ...trailingCommas(document),
    ...repeatedKeys(document),
    ...(isManifest(source) ? [] : topLevelFaults(source, document)),
  ],

  hooksIn(source) {
    const { root, format } = source;
    const hooks = member(root, "hooks");
    // A manifest names files, or holds what such a file would.
    if (isManifest(source)) return itemsOf(hooks).flatMap((item) => member(item, "hooks") ?? []);
    if (!hooks) return [];
    const events = hooks.children.filter(
      ({ key = "" }) => format !== "toml" || !NOT_EVENTS.includes(key),
    );
    return [{ ...hooks, children: events }];
  },

  commandKey: (fields) =>
    (process.platform === "win32" && WINDOWS_KEYS.find((key) => fields[key])) || "command",

  refusal: (handler) => twoSpellings(handler) ?? cannotBlock(handler),
};
