import { AGENTS } from "../../agents/index.ts";
import { once } from "../../base/collections.ts";
import { nearMiss } from "../../base/suggest.ts";
import { rootInShell } from "../../settings/invocation.ts";
import { readsStdin } from "../code/event-reads.ts";
import type { Script } from "../code/script.ts";
import type { Placed } from "../code/search.ts";
import { takenForEvent } from "../code/taken-for-event.ts";
import { type VariableRead, variablesRead, variablesSet } from "../code/variables.ts";
import type { Finding } from "../finding.ts";
import { firstIn, type Hook, isAllRead } from "../hook.ts";
import type { Rule } from "../rule.ts";

const PREFIX = new RegExp(`^(?:${AGENTS.map(({ name }) => name.toUpperCase()).join("|")})_`);
const PROJECT_VARIABLES = AGENTS.flatMap(({ projectVariable }) => projectVariable ?? []);

/** After an agent's prefix, the names under which blog posts promise the event or the project. */
const INVENTED =
  /^(?:HOOK_)?(?:TOOL|FILES?|FILEPATH|(?:EDITED|CHANGED|MODIFIED)_FILES?|(?:BASH_)?COMMAND|(?:USER_)?PROMPT|NOTIFICATION|MESSAGE|EVENT|INPUT|OUTPUT|SESSION_ID|TRANSCRIPT|CWD|WORKING_DIR|WORKSPACE|PROJECT|ROOT)(?:_|$)/;
/** With no prefix these are common words, so they count only in the settings' own command. */
const INVENTED_BARE =
  /^(?:TOOL_(?:NAME|OUTPUT|RESULT|RESPONSE|ARGS)\w*|FILE(?:_?PATHS?)?|file(?:_path)?|USER_PROMPT|PROJECT_DIR)$/;
/** Claude Code's own variables, with another agent's name put in. */
const RENAMED = /^(?!CLAUDE_)[A-Z]+_(?:CODE_REMOTE|ENV_FILE)$/;

const READ_STDIN = "Read the event from stdin, as in: jq -r .tool_input.file_path";
const MAX_REPORTED = 10;

/** What a variable is taken to hold, if its name is one that people expect an agent to set. */
function promiseOf({ name, isInline }: VariableRead): "folder" | "event" | "renamed" | undefined {
  const isPrefixed = PREFIX.test(name);
  if (isPrefixed && RENAMED.test(name)) return "renamed";
  if (isPrefixed && nearMiss(name, PROJECT_VARIABLES)) return "folder";
  const isInvented = isPrefixed
    ? INVENTED.test(name.replace(PREFIX, ""))
    : /^TOOL_(?:INPUT|COMMAND)/.test(name) || (isInline && INVENTED_BARE.test(name));
  if (!isInvented) return undefined;
  return /PROJECT|ROOT|WORK|CWD/.test(name) ? "folder" : "event";
}

const promisedReads = once((script: Script) =>
  variablesRead(script)
    .filter((read) => promiseOf(read) && !variablesSet(script).has(read.name))
    .slice(0, MAX_REPORTED),
);

function isProvided(name: string, hook: Hook): boolean {
  // A library that was not read may set a name of its own.
  if (name in hook.variables || (!PREFIX.test(name) && !isAllRead(hook))) return true;
  return hook.scripts.some((script) => variablesSet(script).has(name));
}

function promised(read: Placed<VariableRead>, hook: Hook): Finding | undefined {
  const { name, hasFallback, isInline, at } = read;
  const { agent } = hook.handler.source;
  const isFolder = promiseOf(read) === "folder";
  const hasSecondWay = isFolder || name.endsWith("SESSION_ID") || hook.scripts.some(readsStdin);
  if (isProvided(name, hook) || (hasFallback && hasSecondWay)) return undefined;
  if (promiseOf(read) === "renamed") {
    const fix = "Only Claude Code has such a variable. Take this part out.";
    return { severity: "warning", at, message: `${agent.title} never sets $${name}`, fix };
  }
  // In the command's own path, an empty value leaves nothing to run.
  const isPath = isInline && new RegExp(String.raw`(?:^|\s)"?\$\{?${name}\}?"?/`).test(hook.text);
  return {
    severity: isPath && isFolder && PREFIX.test(name) ? "error" : "warning",
    at,
    message: `${agent.title} never sets $${name}`,
    fix: isFolder ? `Use "${rootInShell(agent)}".` : READ_STDIN,
  };
}

const firstUnset = once((script: Script) =>
  takenForEvent(script).find(({ name }) => !variablesSet(script).has(name)),
);

function eventFromVariable(hook: Hook): Finding | undefined {
  const found = firstIn(hook, firstUnset);
  if (!found || hook.scripts.some(readsStdin) || isProvided(found.name, hook)) return undefined;
  const isArgument = /^\d/.test(found.name);
  if (isArgument && hook.files.some(({ args }) => args.length > 0)) return undefined;
  const message = `Nothing ${isArgument ? "passes it an argument" : `sets $${found.name}`}, and the event on stdin is never read`;
  return { severity: "warning", at: found.at, message, fix: READ_STDIN };
}

function placeholder({ handler, text, at }: Hook): Finding | undefined {
  const [written] = /\{\{ ?(?:file|tool|command|prompt)[\w.]{0,40} ?\}\}/i.exec(text) ?? [];
  const message = `${handler.source.agent.title} never fills in ${written}`;
  return written ? { severity: "warning", at, message, fix: READ_STDIN } : undefined;
}

export const variableNeverSet: Rule = {
  name: "variable-never-set",
  summary: "A hook reads a variable that the agent does not set",
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const named = hook.scripts
        .flatMap(promisedReads)
        .flatMap((read) => promised(read, hook) ?? []);
      return named.length > 0 ? named : (placeholder(hook) ?? eventFromVariable(hook) ?? []);
    }),
};
