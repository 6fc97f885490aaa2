import { itemsOf, member } from "../../settings/documents/tree.ts";
import {
  comments,
  mistypedSettings,
  overwrittenKeys,
  strayHooks,
  trailingCommas,
} from "../../settings/file-faults.ts";
import { isManifest } from "../../settings/files.ts";
import { readGroup } from "../../settings/handlers.ts";
import type { Loader } from "../../settings/load.ts";
import { isSettings, type Source } from "../../settings/source.ts";
import { SETTINGS } from "./fields.ts";
import { entryNamed } from "./plugins.ts";

/** One bad entry costs the user's files everything. Of a managed file, the rest is kept. */
function isAllOrNothing(source: Source): boolean {
  return isSettings(source) && source.origin !== "managed";
}

export const loader: Loader = {
  readEntry: readGroup,
  costOf: (source, event) =>
    event?.strict && isAllOrNothing(source) ? "drops-file" : "never-runs",

  fileFaults: (source, document) => [
    ...comments(document),
    ...trailingCommas(document),
    ...overwrittenKeys(source.agent, document),
    ...(isAllOrNothing(source) ? mistypedSettings(document, SETTINGS) : []),
    ...strayHooks(source.agent, document, ({ strict = false }) => strict),
  ],

  hooksIn(source) {
    const { root, entry, format } = source;
    const hooks = member(entry ? entryNamed(root, entry) : root, "hooks");
    // A manifest or a marketplace may name files among its hooks.
    if (entry || isManifest(source)) return itemsOf(hooks).filter(({ kind }) => kind === "object");
    // YAML reads a bare `hooks:` as null.
    return hooks && !(format === "frontmatter" && hooks.value === null) ? [hooks] : [];
  },

  refusal({ source, node }) {
    if (source.origin !== "agent" || !source.pluginRoot) return undefined;
    return {
      rule: "unsupported-handler",
      offset: node.start,
      message: "Claude Code runs no hooks from the frontmatter of a plugin's agent",
      fix: "Move them to the plugin's hooks/hooks.json.",
      effect: "never-runs",
    };
  },
};
