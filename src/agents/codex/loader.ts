import type { JsonDocument } from "../../documents/json.ts";
import { member, members } from "../../documents/tree.ts";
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
import { readGroup } from "../../settings/handlers.ts";
import type { Loader } from "../../settings/load.ts";
import type { Fault, Source } from "../../settings/source.ts";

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
    ...topLevelFaults(source, document),
  ],

  hooksIn({ root, format }) {
    const hooks = member(root, "hooks");
    if (!hooks) return [];
    // Codex keeps its trust records among the events of config.toml.
    const events = hooks.children.filter(({ key }) => format !== "toml" || key !== "state");
    return [{ ...hooks, children: events }];
  },

  refusal({ event, fields, node }) {
    if (fields.onFailure !== "block" || !(fields.async || event === "SessionEnd")) return undefined;
    return {
      rule: "unsupported-handler",
      offset: (member(node, "onFailure") ?? node).start,
      message: 'Codex skips a handler that cannot block yet has "onFailure": "block"',
      fix: 'Take out "onFailure".',
      effect: "never-runs",
    };
  },
};
