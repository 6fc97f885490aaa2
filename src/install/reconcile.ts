import type { Entry } from "../agents/entries.ts";
import type { Site } from "../agents/sites.ts";
import { sourceAt } from "../agents/sources.ts";
import type { Recipe } from "../run/recipe.ts";
import { append, detach, hasComments, replace } from "../settings/documents/splice.ts";
import { member } from "../settings/documents/tree.ts";
import type { Handler } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { scriptNamedBy } from "./command-line.ts";
import { addItem, addMember, type Draft, removeItem } from "./containers.ts";
import { compare, isAlone } from "./differences.ts";
import type { Wanted } from "./entries.ts";
import { handlersOf } from "./inspect.ts";

// Edits hookkit's entries in a settings file. Each edit moves the offsets, so a handler is looked
// up again by its index, and they are taken from the last to the first.

/** Brings a recipe's entries to what is wanted, with the least change. Names the tuning it left. */
export function reconcile(
  workspace: Workspace,
  site: Site,
  recipe: Recipe,
  start: Draft,
  wanted: Wanted,
  force: boolean,
): { draft: Draft; tuned: string[] } {
  let draft = start;
  const handlers = (): Handler[] => handlersOf(site, sourceAt(site, draft.document), recipe);
  const { differences } = compare(workspace, site, handlers(), wanted);

  for (const [index, { entry, stale, tuned }] of [...differences.entries()].reverse()) {
    const handler = (): Handler => handlers()[index] as Handler;
    const goes = tuned.length > 0 ? force : entry === undefined;
    if (goes) draft = removeHandler(draft, handler());
    else for (const key of Object.keys(stale)) draft = setField(draft, handler(), key, stale[key]);
  }
  for (const entry of compare(workspace, site, handlers(), wanted).missing) {
    draft = addEntry(site, draft, entry);
  }
  return { draft, tuned: force ? [] : [...new Set(differences.flatMap(({ tuned }) => tuned))] };
}

export function addEntry(site: Site, draft: Draft, entry: Entry): Draft {
  const { item, handler } = site.agent.entries;
  const keys = ["hooks", entry.event];
  return addItem(withHeader(site, draft), keys, item(entry.matcher, handler(entry)));
}

export function removeEntries(site: Site, recipe: Recipe, draft: Draft): Draft {
  const isOwn = (handler: Handler): boolean => scriptNamedBy(site, handler) === recipe.name;
  return withoutHeader(site, removeHandlers(site, draft, isOwn));
}

export function removeHandlers(
  site: Site,
  start: Draft,
  goes: (handler: Handler) => boolean,
): Draft {
  let draft = start;
  const last = (): Handler | undefined => sourceAt(site, draft.document).handlers.findLast(goes);
  for (let handler = last(); handler; handler = last()) draft = removeHandler(draft, handler);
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

function withoutHeader(site: Site, start: Draft): Draft {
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
