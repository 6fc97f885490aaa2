import { member } from "../../settings/documents/tree.ts";
import {
  byteOrderMark,
  emptyFile,
  overwrittenKeys,
  strayHooks,
  trailingCommas,
} from "../../settings/file-faults.ts";
import { readGroup } from "../../settings/handlers.ts";
import type { Loader } from "../../settings/load.ts";

/** Older versions kept these settings among the events. */
const NOT_EVENTS = ["enabled", "disabled", "notifications"];

export const loader: Loader = {
  readEntry: (reader, node, index) => readGroup(reader, node, index, ["sequential"]),
  costOf: () => "never-runs",

  fileFaults: (source, document) => [
    ...byteOrderMark(document),
    ...emptyFile(document),
    ...trailingCommas(document),
    ...overwrittenKeys(source.agent, document),
    ...strayHooks(source.agent, document),
  ],

  hooksIn({ root }) {
    const hooks = member(root, "hooks");
    if (!hooks) return [];
    return [
      { ...hooks, children: hooks.children.filter(({ key = "" }) => !NOT_EVENTS.includes(key)) },
    ];
  },
};
