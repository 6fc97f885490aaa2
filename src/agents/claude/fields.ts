import type { FieldType, Vocabulary } from "../../settings/vocabulary.ts";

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

const COMMON: Record<string, FieldType> = {
  if: "string",
  timeout: "positive",
  statusMessage: "string",
  once: "boolean",
};
const onFailure = ["continue", "block"];

export const HANDLERS = {
  command: {
    required: { command: "string" },
    optional: {
      ...COMMON,
      onFailure,
      args: "strings",
      shell: ["bash", "powershell"],
      async: "boolean",
      asyncRewake: "boolean",
      rewakeMessage: "string",
      rewakeSummary: "string",
    },
    forGuests: ["powershell"],
  },
  http: {
    required: { url: "url" },
    optional: { ...COMMON, onFailure, headers: "object", allowedEnvVars: "strings" },
  },
  mcp_tool: {
    required: { server: "string", tool: "string" },
    optional: { ...COMMON, onFailure, input: "object" },
  },
  prompt: {
    required: { prompt: "string" },
    optional: { ...COMMON, model: "string", continueOnBlock: "boolean" },
  },
  agent: { required: { prompt: "string" }, optional: { ...COMMON, model: "string" } },
} as const satisfies Vocabulary["handlers"];
