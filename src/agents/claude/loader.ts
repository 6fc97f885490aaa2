import { member } from "../../documents/tree.ts";
import {
  comments,
  mistypedSettings,
  overwrittenKeys,
  strayHooks,
  trailingCommas,
} from "../../settings/file-faults.ts";
import { readGroup } from "../../settings/handlers.ts";
import type { Loader } from "../../settings/load.ts";
import { isSettings } from "../../settings/source.ts";
import { SETTINGS } from "./fields.ts";

export const loader: Loader = {
  readEntry: readGroup,
  costOf: (source, event) => (event?.strict && isSettings(source) ? "drops-file" : "never-runs"),

  fileFaults: (source, document) => [
    ...comments(document),
    ...trailingCommas(document),
    ...overwrittenKeys(source.agent, document),
    ...(isSettings(source) ? mistypedSettings(document, SETTINGS) : []),
    ...strayHooks(source.agent, document, ({ strict = false }) => strict),
  ],

  hooksIn({ file, format, root }) {
    const hooks = member(root, "hooks");
    // A plugin's manifest may name files in place of hooks, and YAML reads a bare `hooks:` as null.
    const namesFiles = file.endsWith("plugin.json") && hooks?.kind !== "object";
    const isBare = format === "frontmatter" && hooks?.value === null;
    return hooks && !namesFiles && !isBare ? [hooks] : [];
  },
};
