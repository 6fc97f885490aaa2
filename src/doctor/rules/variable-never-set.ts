import { nearMiss } from "../../base/suggest.ts";
import { atField, type Finding } from "../../checks/finding.ts";
import { rootInShell } from "../../settings/invocation.ts";
import { isSettings } from "../../settings/source.ts";
import { type Code, usesHelpers } from "../code.ts";
import type { HookCommand } from "../commands.ts";
import type { Rule } from "../rule.ts";

const SET_BY_CLAUDE =
  /^CLAUDE_(?:CODE_\w+|PROJECT_DIR|PLUGIN_\w+|ENV_FILE|CONFIG_DIR|PID|EFFORT|SKILL_DIR)$/;
/** Names under which blog posts promise the event's fields, or the project's folder. */
const INVENTED =
  /^(?:CLAUDE|CODEX)_(?:HOOK_)?(?:TOOL|FILES?|FILEPATH|(?:EDITED|CHANGED|MODIFIED)_FILES?|(?:BASH_)?COMMAND|(?:USER_)?PROMPT|NOTIFICATION|MESSAGE|EVENT|INPUT|OUTPUT|SESSION_ID|TRANSCRIPT|CWD|WORKING_DIR|WORKSPACE|PROJECT|ROOT)(?:_|$)/;
const INVENTED_BARE =
  /^(?:TOOL_(?:NAME|INPUT|OUTPUT|RESULT|RESPONSE|ARGS)\w*|FILE(?:_?PATHS?)?|file(?:_path)?|USER_PROMPT|PROJECT_DIR)$/;
const READ_STDIN = "Read the event from stdin, as in: jq -r .tool_input.file_path";

interface Use {
  name: string;
  offset: number;
  hasFallback: boolean;
}

function usesIn({ language, text, nodes }: Code): Use[] {
  if (language !== "shell") {
    const reads =
      /(?:environ(?:\.get)?\s*[[(]|getenv\(|\benv\[)\s*["'](\w+)|process\.env\.(\w+)|(\w+)(?=[\w\s,:="']{0,200}\} ?= ?process\.env\b)/g;
    return Array.from(
      text.matchAll(reads),
      ({ 1: quoted, 2: dotted, 3: unpacked = "", index }) => ({
        name: quoted ?? dotted ?? unpacked,
        offset: index,
        hasFallback: true,
      }),
    );
  }
  return nodes.flatMap((node) => {
    if (node.type === "SimpleExpansion") {
      return { name: node.text.slice(1), offset: node.pos, hasFallback: false };
    }
    if (node.type !== "ParameterExpansion") return [];
    return {
      name: node.parameter,
      offset: node.pos,
      hasFallback: node.operation?.type === "Default",
    };
  });
}

function isProvided(name: string, { code, settingsEnv }: HookCommand): boolean {
  const assigns = new RegExp(
    String.raw`\b${name}=|\b(?:read|for(?! ?\()|local|getopts)\b[^\n;|]{0,80}(?<![$\w{])${name}\b`,
  );
  // A library that the script sources may set a name of its own.
  if (!/^(?:CLAUDE|CODEX)/.test(name) && usesHelpers(code)) return true;
  return name in settingsEnv || code.some(({ text }) => assigns.test(text));
}

function problemWith(use: Use, code: Code, command: HookCommand): Omit<Finding, "at"> | undefined {
  const { name, hasFallback } = use;
  const { agent } = command.handler.source;
  const { title } = agent;
  // In the command's own path, an empty value leaves nothing to run.
  const isPath =
    code.isInline && new RegExp(String.raw`(?:^|\s)"?\$\{?${name}\}?"?/`).test(code.text);
  const readsStdin = command.code.some(({ text }) =>
    /stdin|\$\(cat\b|\bjq\b[^|\n<]*\)|readFileSync\(0/.test(text.replace(/.*\| *jq.*/g, "")),
  );

  if (name === "CLAUDE_PROJECT_DIR") {
    if (agent.projectVariable || hasFallback) return undefined;
    const fix = `Use "${rootInShell(agent)}".`;
    return {
      severity: isPath ? "error" : "warning",
      message: `${title} does not set $${name}`,
      fix,
    };
  }
  const isInvented =
    INVENTED.test(name) || (code.isInline && INVENTED_BARE.test(name)) || /^TOOL_INPUT/.test(name);
  const isSlip =
    name.startsWith("CLAUDE") &&
    !SET_BY_CLAUDE.test(name) &&
    nearMiss(name, ["CLAUDE_PROJECT_DIR"]);
  if (SET_BY_CLAUDE.test(name) || !(isInvented || isSlip)) return undefined;
  const isFolder = isSlip || /PROJECT|ROOT|WORK|CWD/.test(name);
  if (hasFallback && (readsStdin || isFolder || name.endsWith("SESSION_ID"))) return undefined;

  return {
    severity: isPath && isFolder && /^C/.test(name) ? "error" : "warning",
    message: `${title} never sets $${name}`,
    fix: isFolder ? `Use "${rootInShell(agent)}".` : READ_STDIN,
  };
}

function pluginRootOutsidePlugin({ handler }: HookCommand): Finding[] {
  const { source, fields } = handler;
  const mentions = /\$(?:\{CLAUDE_PLUGIN_ROOT\}|CLAUDE_PLUGIN_ROOT\b)/.test(
    [fields.command, fields.args].flat().join(" "),
  );
  if (!mentions || !isSettings(source)) return [];
  const message = "$CLAUDE_PLUGIN_ROOT is set only for a plugin's hooks, so this one never runs";
  return [
    {
      severity: "error",
      at: atField(handler, "command"),
      message,
      fix: "Name the script from the project's root.",
    },
  ];
}

function placeholder({ handler, text }: HookCommand): Finding[] {
  const [written] = /\{\{ ?(?:file\w*|tool\w*|command|prompt)[\w.]* ?\}\}/i.exec(text) ?? [];
  if (!written) return [];
  const message = `${handler.source.agent.title} never fills in ${written}`;
  return [{ severity: "warning", at: atField(handler, "command"), message, fix: READ_STDIN }];
}

export const variableNeverSet: Rule = {
  name: "variable-never-set",
  summary: "A hook reads a variable that the agent does not set",
  check: ({ commands }) =>
    commands.flatMap((command) => [
      ...pluginRootOutsidePlugin(command),
      ...placeholder(command),
      ...command.code.flatMap((code) => {
        const firstUses = new Map(
          usesIn(code)
            .reverse()
            .map((use) => [use.name, use]),
        );
        return [...firstUses.values()].flatMap((use) => {
          const problem = /^[a-z]\w*$/i.test(use.name) && problemWith(use, code, command);
          return problem && !isProvided(use.name, command)
            ? { ...problem, at: code.placeOf(use.offset) }
            : [];
        });
      }),
    ]),
};
