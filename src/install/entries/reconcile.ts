import type { Agent } from "../../agents/agent.ts";
import type { Entry } from "../../agents/entries.ts";
import type { Site } from "../../agents/sites.ts";
import { sourceAt } from "../../agents/sources.ts";
import { ALL_TOOLS } from "../../agents/triggers.ts";
import type { JsonObject } from "../../base/json.ts";
import { append, detach, hasComments, replace } from "../../settings/documents/splice.ts";
import { member } from "../../settings/documents/tree.ts";
import type { Handler } from "../../settings/source.ts";
import { eventOf, toolNames } from "../../settings/vocabulary.ts";
import { entriesIn, plainAddress } from "./command.ts";
import type { Draft } from "./draft.ts";
import { addItems, addMember, removeItem } from "./draft.ts";
import type { WantedEntry } from "./wanted.ts";
import { covers, matcherOf } from "./wanted.ts";

// Edits hookkit's entries in a settings file. Each edit moves the offsets, so a handler is looked
// up again after each.

/** With one of these, an entry may not run, or may not be waited for. */
const WEAKENING_FIELDS = ["if", "async", "asyncRewake", "env", "cwd"];

export interface Goal {
  entries: WantedEntry[];
  /** What hookkit.json asked for before this command changed it. A value from there is hookkit's own. */
  previous: WantedEntry[];
  /** A recipe that this version does not know may need an entry as it is. */
  onlyWidens: boolean;
  force: boolean;
}

/** Brings a site's entries to what is wanted, with the least change. */
export function reconcile(site: Site, start: Draft, goal: Goal): Draft {
  const { agent } = site;
  const own = ({ document }: Draft): Handler[] => entriesIn(sourceAt(site, document), site);
  const goes = (handler: Handler, index: number, all: Handler[]): boolean => {
    const wanted = goal.entries.find(({ event }) => event === handler.event);
    const isTuned = tuningOf(agent, handler).length > 0;
    if (goal.entries.length === 0 && !goal.onlyWidens) return true;
    if (isTuned) return goal.force;
    if (!wanted) return !goal.onlyWidens;
    // A merge may have doubled it. One in a group of the user's cannot get another matcher.
    const isDouble = all.findIndex(({ event }) => event === handler.event) < index;
    return isDouble || (!isAlone(handler) && !covers(agent, handler, wanted));
  };
  let draft = start;
  // New entries go in first, so that no container is emptied on the way.
  const leaving = own(draft).map(goes);
  for (const entry of goal.entries) {
    const stays = own(start).some(({ event }, at) => event === entry.event && !leaving[at]);
    if (!stays) draft = addEntry(site, draft, entry);
  }
  for (const handler of own(start)
    .filter((_, at) => leaving[at])
    .reverse()) {
    const isIt = ({ event, position }: Handler): boolean =>
      event === handler.event && `${position}` === `${handler.position}`;
    draft = removeHandlers(site, draft, isIt);
  }
  for (const entry of goal.entries) {
    const handler = (): Handler | undefined =>
      own(draft).find(({ event }) => event === entry.event);
    for (const [key, value] of staleFields(agent, handler(), entry, goal)) {
      draft = setField(draft, handler() as Handler, key, value);
    }
  }
  return draft;
}

/** What the user has changed in an entry that hookkit cannot vouch for, and leaves alone. */
export function tuningOf(agent: Agent, handler: Handler): string[] {
  const moments = [
    "before",
    "after",
    "sessionStart",
    "prompt",
    "stop",
    "waiting",
    "sessionEnd",
  ] as const;
  const events = moments.flatMap((moment) =>
    agent.bind({ moment, tools: ALL_TOOLS, failuresToo: true, atOnce: true, timeout: 0 }),
  );
  return [
    ...(plainAddress(agent, handler) ? [] : ["command"]),
    ...WEAKENING_FIELDS.filter((key) => handler.fields[key]),
    ...(events.some(({ event }) => event === handler.event) ? [] : ["event"]),
  ];
}

/** A wider matcher or a longer timeout than the recipes need is the user's, and stays. */
function staleFields(
  agent: Agent,
  handler: Handler | undefined,
  entry: WantedEntry,
  goal: Goal,
): [string, unknown][] {
  if (!handler) return [];
  const previous = goal.previous.find(({ event }) => event === entry.event);
  const mayShrink = (wasWanted: boolean): boolean => !goal.onlyWidens && (goal.force || wasWanted);
  const seconds = agent.secondsFor(handler);
  const keepsTimeout = seconds >= entry.timeout && !mayShrink(seconds === previous?.timeout);
  const isPlain = plainAddress(agent, handler) !== undefined;
  const fields = Object.entries(agent.entries.handler(entry)).filter(([key, value]) => {
    if (key.startsWith("timeout")) return !keepsTimeout;
    if (key in entry.commands) return isPlain;
    return (
      value !== undefined ||
      (previous?.failsClosed && !goal.onlyWidens) ||
      goal.force ||
      eventOf(agent, entry.event)?.role === "before-tool"
    );
  });

  const known = [...toolNames(agent), ...(eventOf(agent, entry.event)?.values ?? [])];
  const words = handler.matcher?.replace(/^\^\((.*)\)\$$/, "$1").split("|") ?? [];
  const added = words.filter(
    (word) =>
      !known.includes(word) &&
      !previous?.patterns.includes(word) &&
      !previous?.names?.includes(word),
  );
  const isStock = words.length > 0 && added.length === 0;
  const keepsMatcher =
    !isAlone(handler) ||
    (covers(agent, handler, entry) && !mayShrink(isStock || handler.matcher === previous?.matcher));
  const kept = goal.force ? [] : goal.onlyWidens ? words : added;
  const patterns = [...new Set([...entry.patterns, ...kept])];
  const matcher =
    entry.names &&
    matcherOf(
      agent,
      entry.names,
      patterns.filter((each) => !entry.names?.includes(each)),
    );

  const have: JsonObject = { ...handler.fields, matcher: handler.matcher };
  const wanted: [string, unknown][] = keepsMatcher ? fields : [...fields, ["matcher", matcher]];
  return wanted.filter(([key, value]) => have[key] !== value);
}

/** Whether a handler has its matcher to itself. In a flat list each does. */
function isAlone({ group, node }: Handler): boolean {
  return group === node || member(group, "hooks")?.children.length === 1;
}

export function addEntry(site: Site, draft: Draft, entry: Entry): Draft {
  const { item, handler } = site.agent.entries;
  return addItems(
    withHeader(site, draft),
    ["hooks", entry.event],
    [item(entry.matcher, handler(entry))],
  );
}

export function removeHandlers(
  site: Site,
  start: Draft,
  goes: (handler: Handler) => boolean,
): Draft {
  let draft = start;
  const all = (): Handler[] => sourceAt(site, draft.document).handlers;
  for (const [index] of [...all().entries()].filter(([, handler]) => goes(handler)).reverse()) {
    draft = removeHandler(draft, all()[index] as Handler);
  }
  return draft;
}

/** The header comes with a file's first hook, and goes with its last. */
function withHeader(site: Site, start: Draft): Draft {
  if (sourceAt(site, start.document).handlers.length > 0) return start;
  let draft = start;
  for (const [key, value] of Object.entries(site.agent.entries.header ?? {})) {
    if (member(draft.document.root, key)) continue;
    const addedKeys = [...new Set([...draft.undo.addedKeys, key])];
    draft = addMember({ ...draft, undo: { ...draft.undo, addedKeys } }, [], key, value);
  }
  return draft;
}

export function withoutHeader(site: Site, start: Draft): Draft {
  if (sourceAt(site, start.document).handlers.length > 0) return start;
  let draft = start;
  for (const key of start.undo.addedKeys) {
    const node = member(draft.document.root, key);
    if (node) draft = removeItem(draft, [], node);
  }
  return { ...draft, undo: { ...draft.undo, addedKeys: [] } };
}

function removeHandler(draft: Draft, handler: Handler): Draft {
  const { document } = draft;
  const { group, node, event } = handler;
  const list = group === node ? undefined : member(group, "hooks");
  if (list && (!isAlone(handler) || hasComments(document, group))) {
    return { ...draft, document: detach(document, list, node) };
  }
  return removeItem(draft, ["hooks", event], group);
}

function setField(draft: Draft, handler: Handler, key: string, value: unknown): Draft {
  const { document } = draft;
  const holder = key === "matcher" ? handler.group : handler.node;
  const node = member(holder, key);
  if (!node) return { ...draft, document: append(document, holder, key, value) };
  const changed =
    value === undefined ? detach(document, holder, node) : replace(document, node, value);
  return { ...draft, document: changed };
}
