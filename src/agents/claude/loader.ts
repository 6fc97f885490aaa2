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
import type { FieldType } from "../../settings/vocabulary.ts";

/** Top-level keys by dotted path. A wrong type in one drops the file. */
export const SETTINGS: Record<string, FieldType> = {
  $schema: "string",
  agent: "string",
  allowManagedHooksOnly: "boolean",
  alwaysThinkingEnabled: "boolean",
  apiKeyHelper: "string",
  autoMemoryEnabled: "boolean",
  availableModels: "strings",
  cleanupPeriodDays: "count",
  companyAnnouncements: "strings",
  disableAllHooks: "boolean",
  enableAllProjectMcpServers: "boolean",
  enabledPlugins: "object",
  env: "object",
  includeCoAuthoredBy: "boolean",
  language: "string",
  model: "string",
  outputStyle: "string",
  permissions: "object",
  "permissions.additionalDirectories": "strings",
  "permissions.allow": "list",
  "permissions.ask": "list",
  "permissions.deny": "list",
  "permissions.defaultMode": [
    "default",
    "acceptEdits",
    "plan",
    "auto",
    "dontAsk",
    "bypassPermissions",
    "manual",
  ],
  plansDirectory: "string",
  respectGitignore: "boolean",
  sandbox: "object",
  spinnerTipsEnabled: "boolean",
  statusLine: "object",
};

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
