import { type Agent, eventOf } from "../agents/agent.ts";
import { otherAgents } from "../agents/index.ts";
import { nearMiss } from "../base/suggest.ts";
import { members, type Node } from "../documents/tree.ts";
import { quote } from "./field-types.ts";
import type { Fault, Source } from "./source.ts";

// Agents add events and keys often, so a name that hookkit does not know is only suspect,
// unless it is a slip for one that it knows, or belongs to another agent.

type Member = Node & { key: string };

/** Events of Gemini CLI, Cursor and Copilot CLI, and names that people guess. */
const MEANT: Record<string, string> = {
  beforetool: "PreToolUse",
  beforetooluse: "PreToolUse",
  pretool: "PreToolUse",
  pretoolcall: "PreToolUse",
  beforeshellexecution: "PreToolUse",
  aftertool: "PostToolUse",
  aftertooluse: "PostToolUse",
  posttool: "PostToolUse",
  posttoolcall: "PostToolUse",
  afterfileedit: "PostToolUse",
  beforesubmitprompt: "UserPromptSubmit",
  userpromptsubmitted: "UserPromptSubmit",
  promptsubmit: "UserPromptSubmit",
  agentstop: "Stop",
  precompress: "PreCompact",
};

export function unknownEvent({ agent, text }: Source, hooks: Node, node: Member): Fault {
  const { key, start } = node;
  const { title } = agent;
  const owner = otherAgents(agent).find((other) => eventOf(other, key));
  const meant = owner
    ? undefined
    : (nearMiss(key, Object.keys(agent.events)) ??
      new Map(Object.entries(MEANT)).get(key.toLowerCase()));
  const at = text.indexOf(key, start);
  // Renaming it beside another spelling would make a duplicate key.
  const isSpelling = (name = ""): boolean => name.toLowerCase() === key.toLowerCase();
  const onlyCase =
    meant &&
    isSpelling(meant) &&
    members(hooks).filter((other) => isSpelling(other.key)).length === 1;
  return {
    rule: "unknown-event",
    offset: start,
    message: owner
      ? `${key} is an event of ${owner.title}, which ${title} never fires`
      : `${quote(key)} is not an event${meant ? "" : " that hookkit knows"} in ${title}`,
    fix: meant ? `Use "${meant}".` : `Use one of ${title}'s events, or take it out.`,
    effect: owner || meant ? "never-runs" : "suspect",
    repair:
      onlyCase && at - start === 1 ? { offset: at, end: at + key.length, text: meant } : undefined,
  };
}

function handlerKeys(agent: Agent): string[] {
  return Object.values(agent.handlers).flatMap(({ required, optional }) =>
    Object.keys({ ...required, ...optional }),
  );
}

export function unknownKey(
  agent: Agent,
  { key, start }: Member,
  place: "group" | "handler",
  known: string[],
): Fault | undefined {
  // JSON has no comments, so people write notes under such keys.
  if (known.includes(key) || /^(?:_|\/\/|\$?comment$)/.test(key)) return undefined;
  const ignored = `${agent.title} ignores ${quote(key)} on a ${place}`;
  const fault = { rule: "unknown-key", offset: start, message: ignored } as const;
  const isOwn = handlerKeys(agent).includes(key);
  if (place === "group" ? isOwn : key === "matcher") {
    const fix = place === "group" ? "Move it into the handler." : "Move it out to the group.";
    return { ...fault, fix, effect: "suspect" };
  }
  const owner = !isOwn && otherAgents(agent).find((other) => handlerKeys(other).includes(key));
  if (owner) {
    const message = `${ignored}: the key is ${owner.title}'s`;
    return {
      ...fault,
      message,
      fix: "Take it out, and do its job in the command.",
      effect: "never-runs",
    };
  }
  const meant = nearMiss(key, known);
  if (meant) return { ...fault, fix: `Use "${meant}".`, effect: "never-runs" };
  return { ...fault, fix: "Take it out, unless a newer client needs it.", effect: "suspect" };
}
