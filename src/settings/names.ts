import { nearMiss } from "../base/suggest.ts";
import { members, type Node } from "./documents/tree.ts";
import { quote } from "./field-types.ts";
import type { Fault, Source } from "./source.ts";
import { eventFor, eventOf, type Role, type Vocabulary } from "./vocabulary.ts";

// Agents add events and keys often, so a name that hookkit does not know is only suspect,
// unless it is a slip for one that it knows, or belongs to another agent.

type Member = Node & { key: string };

/** Names that people guess, or bring from other tools. */
const GUESSES: [RegExp, Role][] = [
  [/^(?:before|pre)(?:tool(?:use|call)?|shellexecution)$/i, "before-tool"],
  [/^(?:after|post)(?:tool(?:use|call)?|fileedit)$/i, "after-tool"],
  [/^(?:beforesubmitprompt|userpromptsubmitted|promptsubmit)$/i, "prompt"],
  [/^agentstop$/i, "stop"],
  [/^precompress$/i, "compaction"],
];

/** The agent's event that a name stands for. Another agent's event is no slip of the finger. */
export function eventMeant(
  agent: Vocabulary,
  name: string,
  others: Vocabulary[],
): { meant: string | undefined; owner: Vocabulary | undefined } {
  const events = Object.keys(agent.events);
  const recased = events.find((event) => event.toLowerCase() === name.toLowerCase());
  if (recased) return { meant: recased, owner: undefined };
  const owner = others.find((other) => eventOf(other, name));
  const role = owner
    ? eventOf(owner, name)?.role
    : GUESSES.find(([guess]) => guess.test(name))?.[1];
  const slip = owner ? undefined : nearMiss(name, events);
  return { meant: slip ?? (role && eventFor(agent, role)), owner };
}

export function unknownEvent(
  { agent, text }: Source,
  hooks: Node,
  { key, start }: Member,
  others: Vocabulary[],
): Fault {
  const { title } = agent;
  const { meant, owner } = eventMeant(agent, key, others);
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

/** Keys that change when or what a handler runs. Without one, it does not do what was meant. */
const DECISIVE_KEYS = "if once args shell asyncRewake commandWindows exec failClosed".split(" ");

function handlerKeys(agent: Vocabulary): string[] {
  return Object.values(agent.handlers).flatMap(({ required, optional }) =>
    Object.keys({ ...required, ...optional }),
  );
}

export function unknownKey(
  agent: Vocabulary,
  { key, start }: Member,
  place: "group" | "handler",
  known: string[],
  others: Vocabulary[],
): Fault | undefined {
  // JSON has no comments, so people write notes under such keys.
  if (known.includes(key) || /^(?:_|\/\/|\$?(?:comment|description|note)s?$)/.test(key))
    return undefined;
  const ignored = `${agent.title} ignores ${quote(key)} on a ${place}`;
  const fault = { rule: "unknown-key", offset: start, message: ignored } as const;
  const isOwn = handlerKeys(agent).includes(key);
  if (place === "group" ? isOwn : key === "matcher") {
    const fix = place === "group" ? "Move it into the handler." : "Move it out to the group.";
    return { ...fault, fix, effect: "suspect" };
  }
  const owner =
    !isOwn &&
    DECISIVE_KEYS.includes(key) &&
    others.find((other) => handlerKeys(other).includes(key));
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
  // Someone who writes one of these expects the hook to run differently.
  const effect = /^(?:enabled?|disabled?|env|cwd|when|condition|blocking)$/.test(key)
    ? "suspect"
    : "none";
  return { ...fault, fix: "Take it out, unless a newer client needs it.", effect };
}
