import { once } from "../../base/collections.ts";
import { type Key, keysOf } from "../code/keys.ts";
import type { Script } from "../code/script.ts";
import { mention, type Placed } from "../code/search.ts";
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
