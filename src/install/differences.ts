import type { Entry } from "../agents/entries.ts";
import type { Site } from "../agents/sites.ts";
import type { JsonObject } from "../base/json.ts";
import { member } from "../settings/documents/tree.ts";
import type { Handler } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { plainCommand } from "./command-line.ts";
import type { Wanted } from "./entries.ts";

// How a recipe's handlers differ from its entries, and whose doing that is.

export interface Difference {
  handler: Handler;
  /** What it stands for. Nothing if the recipe no longer wants it. */
  entry: Entry | undefined;
  /** The fields that hookkit wrote and would now write otherwise, with their new values. */
  stale: JsonObject;
  /** The names of what the user has changed. */
  tuned: string[];
}

export function compare(
  workspace: Workspace,
  site: Site,
  handlers: Handler[],
  wanted: Wanted,
): { differences: Difference[]; missing: Entry[] } {
  const pairs = pairUp(handlers, wanted);
  const differences = handlers.map((handler): Difference => {
    const entry = pairs.get(handler);
    if (entry) return differenceFrom(workspace, site, handler, entry, wanted);
    const isKnownEvent = wanted.stock.some(({ event }) => event === handler.event);
    return { handler, entry, stale: {}, tuned: isKnownEvent ? [] : ["event"] };
  });
  const paired = new Set(pairs.values());
  return { differences, missing: wanted.entries.filter((entry) => !paired.has(entry)) };
}

/** Whether a handler has its matcher to itself. In a flat list each does. */
export function isAlone({ group, node }: Handler): boolean {
  return group === node || member(group, "hooks")?.children.length === 1;
}

/** Gives each handler its entry. A recipe can have several on one event, with different matchers. */
function pairUp(handlers: Handler[], { entries, stock }: Wanted): Map<Handler, Entry> {
  const pairs = new Map<Handler, Entry>();
  const onEvent = ({ event }: Handler, list: Entry[]): Entry[] =>
    list.filter((entry) => entry.event === event);
  const withMatcher = (handler: Handler, list: Entry[]): Entry | undefined =>
    onEvent(handler, list).find(({ matcher }) => matcher === handler.matcher);
  const unpaired = (handler: Handler): Entry | undefined =>
    onEvent(handler, entries).find((entry) => ![...pairs.values()].includes(entry));
  // A matcher that hookkit never writes is the user's, who may have split one entry in two.
  const splitFrom = (handler: Handler): Entry | undefined =>
    withMatcher(handler, stock) ? undefined : onEvent(handler, entries)[0];

  for (const choose of [(handler: Handler) => withMatcher(handler, entries), unpaired, splitFrom]) {
    for (const handler of handlers) {
      const entry = pairs.get(handler) ?? choose(handler);
      if (entry) pairs.set(handler, entry);
    }
  }
  return pairs;
}

function differenceFrom(
  workspace: Workspace,
  site: Site,
  handler: Handler,
  entry: Entry,
  { previous, stock }: Wanted,
): Difference {
  const fieldsOf = (each: Entry): JsonObject => ({
    matcher: each.matcher,
    ...site.agent.entries.handler(each),
  });
  const valuesIn = (entries: Entry[], key: string): unknown[] =>
    entries.filter(({ event }) => event === entry.event).map((each) => fieldsOf(each)[key]);
  const want = fieldsOf(entry);
  const have: JsonObject = { ...handler.fields, matcher: handler.matcher };
  const written = plainCommand(workspace, site, handler)?.commands;

  const isStale = (key: string): boolean => {
    if (key in entry.commands || (written && key in written)) {
      return written !== undefined && (have[key] === undefined || have[key] === written[key]);
    }
    const isStock = valuesIn(stock, key).includes(have[key]);
    if (key === "matcher") return isStock && isAlone(handler);
    // A new value of an option wins over the user's tuning of the same field.
    return isStock || (key in want && !valuesIn(previous, key).includes(want[key]));
  };
  const differing = Object.keys({ ...want, ...have }).filter((key) => have[key] !== want[key]);
  return {
    handler,
    entry,
    stale: Object.fromEntries(differing.filter(isStale).map((key) => [key, want[key]])),
    tuned: [...differing.filter((key) => !isStale(key)), ...(isAlone(handler) ? [] : ["group"])],
  };
}
