import { once } from "../../base/collections.ts";
import { specOf } from "../../settings/source.ts";
import { blockingExit } from "../code/blocking.ts";
import type { Code } from "../code/code.ts";
import { nodesOfType } from "../code/code.ts";
import { type Key, keysOf } from "../code/keys.ts";
import type { Script } from "../code/script.ts";
import { finder, mention, type Placed } from "../code/search.ts";
import type { Finding } from "../finding.ts";
import { firstIn, type Hook, isAllRead } from "../hook.ts";
import type { Rule } from "../rule.ts";

const WRAPPER = "hookSpecificOutput";
const NESTED = ["additionalContext", "permissionDecision"];
const TOP_LEVEL = [WRAPPER, "systemMessage", "suppressOutput"];

const namesWrapper = mention(/hookSpecificOutput|hook_specific_output/);
const namesEvent = mention(/hookEventName/);
const wrapperKey = once((script: Script) => keysOf(script).find(({ name }) => name === WRAPPER));
const nestedKey = once((script: Script) =>
  keysOf(script).find(({ name }) => NESTED.includes(name)),
);

/** A key whose own object shows that it is at the top level, unless its file also nests it. */
const strayKey = once((script: Script) => {
  const keys = keysOf(script).filter(({ name }) => NESTED.includes(name));
  const isNested = ({ parent, siblings }: Key): boolean =>
    parent === WRAPPER || siblings.has("hookEventName");
  const label = ({ name, at }: Placed<Key>): string => `${name} ${at.file}`;
  const nested = new Set(keys.filter(isNested).map(label));
  return keys.find((key) => {
    const isAtTop = key.isSerialised || TOP_LEVEL.some((name) => key.siblings.has(name));
    return isAtTop && !nested.has(label(key));
  });
});

function misplaced(hook: Hook): Finding | undefined {
  const { event } = hook.handler;
  const neverNests = isAllRead(hook) && !firstIn(hook, namesWrapper);
  const key = firstIn(hook, neverNests ? nestedKey : strayKey);
  if (key) {
    const message = `${key.name} at the top level of the answer is ignored`;
    const fix = `Print {"${WRAPPER}": {"hookEventName": "${event}", "${key.name}": …}}.`;
    return { severity: "warning", at: key.at, message, fix };
  }
  const unnamed = isAllRead(hook) && !firstIn(hook, namesEvent) && firstIn(hook, wrapperKey);
  if (!unnamed) return undefined;
  const message = `${WRAPPER} without hookEventName is ignored`;
  const fix = `Add "hookEventName": "${event}" inside it.`;
  return { severity: "warning", at: unnamed.at, message, fix };
}

/** For an agent that takes its answers inside `hookSpecificOutput`. */
export const answerIgnored: Rule = {
  name: "answer-ignored",
  summary: "A hook gives an answer that the agent ignores",
  check: ({ hooks }) => hooks.flatMap((hook) => misplaced(hook) ?? []),
};

/** A shell variable that gets a command, a prompt or a file's text straight from the event. */
const RAW_TEXT =
  /^[ \t]*(?:local )?(\w+)="?\$\((?=[^\n]{0,200}\bjq -r)[^\n]{0,300}\.(?:command|content|prompt)\b[^|\n]{0,80}\)"? *$/gm;

const pastedIntoDenial = finder((code: Code) => {
  const isSetOnce = (name: string): boolean =>
    code.text.split(new RegExp(`\\b${name}=`)).length === 2;
  const raw = Array.from(code.text.matchAll(RAW_TEXT), ([, name = ""]) => name)
    .slice(0, 10)
    .filter(isSetOnce);
  if (raw.length === 0) return [];
  const pasted = new RegExp(`\\$(?:(?:${raw.join("|")})\\b|\\{(?:${raw.join("|")})\\})`);
  return [...nodesOfType(code, "HereDocBody"), ...nodesOfType(code, "Command")].flatMap(
    ({ type, pos, end }) => {
      const text = code.text.slice(pos, Math.min(end, pos + 2000));
      const isJson =
        (type !== "Command" || /^(?:echo|printf) /.test(text)) && /"(?:deny|block)\\?"/.test(text);
      return isJson && pasted.test(text) && !text.includes("$(") ? [{ offset: pos }] : [];
    },
  );
});

/** For an agent that lets a call go ahead when the answer is not JSON. */
export const brokenAnswer: Rule = {
  ...answerIgnored,
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const found =
        specOf(hook.handler).blocks &&
        !firstIn(hook, blockingExit) &&
        firstIn(hook, (script) => pastedIntoDenial(script)[0]);
      if (!found) return [];
      return {
        severity: "warning",
        at: found.at,
        message:
          "Text from the event is pasted into this JSON, so one double quote in it breaks the denial, and the call goes ahead",
        fix: "Build the answer with jq -n --arg, or exit 2 with the reason on stderr.",
      };
    }),
};
