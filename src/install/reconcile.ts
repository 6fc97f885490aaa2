import type { Recipe } from "../../recipes/recipe.ts";
import { append, detach, hasComments, replace } from "../documents/splice.ts";
import { member, type Node } from "../documents/tree.ts";
import { sourceAt } from "../settings/load.ts";
import type { Site } from "../settings/sites.ts";
import type { Handler } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { plainTarget } from "./command.ts";
import { addItem, type Draft, removeItem } from "./containers.ts";
import { type Entry, groupJson } from "./entries.ts";
import { handlersOf } from "./inspect.ts";

// Brings one recipe's entries in a settings file to what is wanted, with the least change.

export interface Wanted {
  entries: Entry[];
  /** What the recipe wanted before its options changed. */
  previous: Entry[];
  stock: Entry[];
  force: boolean;
}

const FIELDS = ["command", "matcher", "timeout", "onFailure"] as const;
type Field = (typeof FIELDS)[number];

function fieldOf(handler: Handler, field: Field): unknown {
  return field === "matcher" ? handler.matcher : handler.fields[field];
}

function isAlone({ group }: Handler): boolean {
  return member(group, "hooks")?.children.length === 1;
}

/** The fields in which a handler differs from its entry, parted by whose doing that is. */
export function differences(
  workspace: Workspace,
  handler: Handler,
  { entries, previous, stock }: Wanted,
): { stale: Field[]; tuned: string[] } {
  const onEvent = (list: Entry[]): Entry[] => list.filter(({ event }) => event === handler.event);
  const [entry] = onEvent(entries);
  if (!entry) return { stale: [], tuned: onEvent(stock).length > 0 ? [] : ["event"] };
  const isStale = (field: Field): boolean => {
    if (field === "command") return plainTarget(workspace, handler) !== undefined;
    const isStock = onEvent(stock).some((other) => other[field] === fieldOf(handler, field));
    if (field === "matcher") return isStock && isAlone(handler);
    return isStock || onEvent(previous).some((before) => before[field] !== entry[field]);
  };
  const differing = FIELDS.filter((field) => fieldOf(handler, field) !== entry[field]);
  const extra = Object.keys(handler.fields).filter((key) => !["type", ...FIELDS].includes(key));
  return {
    stale: differing.filter(isStale),
    tuned: [
      ...differing.filter((field) => !isStale(field)),
      ...extra,
      ...(isAlone(handler) ? [] : ["group"]),
    ],
  };
}

export function reconcile(
  workspace: Workspace,
  site: Site,
  recipe: Recipe,
  start: Draft,
  wanted: Wanted,
): { draft: Draft; tuned: string[] } {
  const tuned = new Set<string>();
  const step = (draft: Draft, handler: Handler): Draft | undefined => {
    const entry = wanted.entries.find(({ event }) => event === handler.event);
    const found = differences(workspace, handler, wanted);
    if (found.tuned.length > 0 ? wanted.force : !entry) return removeHandler(draft, handler);
    for (const field of found.tuned) tuned.add(field);
    const [field] = found.stale;
    return (
      entry &&
      field &&
      setField(draft, field === "matcher" ? handler.group : handler.node, field, entry[field])
    );
  };
  let draft = rewrite(site, recipe, start, step);

  const present = handlersOf(site, sourceAt(site, draft.document), recipe);
  for (const entry of wanted.entries) {
    if (present.some(({ event }) => event === entry.event)) continue;
    draft = addItem(draft, ["hooks", entry.event], groupJson(entry));
  }
  return { draft, tuned: [...tuned] };
}

export function removeEntries(site: Site, recipe: Recipe, draft: Draft): Draft {
  return rewrite(site, recipe, draft, removeHandler);
}

/** Applies a step to the recipe's handlers until it has no more to do. Each edit moves the offsets. */
function rewrite(
  site: Site,
  recipe: Recipe,
  start: Draft,
  step: (draft: Draft, handler: Handler) => Draft | undefined,
): Draft {
  for (let draft = start; ; ) {
    let next: Draft | undefined;
    for (const handler of handlersOf(site, sourceAt(site, draft.document), recipe)) {
      next ??= step(draft, handler);
    }
    if (!next) return draft;
    draft = next;
  }
}

function removeHandler(draft: Draft, handler: Handler): Draft {
  const { document } = draft;
  const { group, node, event } = handler;
  const list = member(group, "hooks");
  if (list && (!isAlone(handler) || hasComments(document, group))) {
    return { ...draft, document: detach(document, list, node) };
  }
  return removeItem(draft, ["hooks", event], group);
}

function setField(draft: Draft, holder: Node, key: string, value: unknown): Draft {
  const { document } = draft;
  const node = member(holder, key);
  if (!node) return { ...draft, document: append(document, holder, key, value) };
  const changed =
    value === undefined ? detach(document, holder, node) : replace(document, node, value);
  return { ...draft, document: changed };
}
