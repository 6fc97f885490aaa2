import type { JsonObject } from "../../base/json.ts";
import { objectIn, stringsIn } from "../../base/json.ts";
import type { JsonDocument } from "../../settings/documents/json.ts";
import {
  addRoot,
  append,
  detach,
  detachRoot,
  hasComments,
  setInnerSpace,
} from "../../settings/documents/splice.ts";
import { member, type Node } from "../../settings/documents/tree.ts";

/** What `remove` cannot tell from a settings file alone. */
export interface Undo {
  /** Containers that were there and empty, by JSON pointer, with the space between their brackets. */
  empty: Record<string, string>;
  /** The settings file was there, with no JSON in it. */
  blankFile: boolean;
  /** Folders that were there and empty, from the agent's folder. */
  emptyFolders: string[];
  /** The top-level keys that `add` put in, such as `version`. */
  addedKeys: string[];
  /** The deny rules that `add` put in, by recipe. */
  denyRules: Record<string, string[]>;
}

export function readUndo(stored: JsonObject = {}): Undo {
  const empty = Object.entries(objectIn(stored, "empty")).filter(
    (entry): entry is [string, string] =>
      typeof entry[1] === "string" && /^[ \t\n]*$/.test(entry[1]),
  );
  const rules = Object.entries(objectIn(stored, "denyRules")).map(([owner, list]) => [
    owner,
    stringsIn(list),
  ]);
  return {
    // A later version may record more.
    ...stored,
    empty: Object.fromEntries(empty),
    blankFile: stored.blankFile === true,
    emptyFolders: stringsIn(stored.emptyFolders),
    addedKeys: stringsIn(stored.addedKeys),
    denyRules: Object.fromEntries(rules),
  };
}

/** A settings file being edited, and the record that lets the edits be undone. */
export interface Draft {
  document: JsonDocument;
  undo: Undo;
}

function pointer(keys: string[]): string {
  return `/${keys.join("/")}`;
}

function withEmpty(undo: Undo, keys: string[], space: string | undefined): Undo {
  const { [pointer(keys)]: _, ...empty } = undo.empty;
  return { ...undo, empty: space === undefined ? empty : { ...empty, [pointer(keys)]: space } };
}

/** Appends items to the list at these keys, making the containers that are missing. */
export function addItems(draft: Draft, keys: string[], items: unknown[]): Draft {
  const depth = keys.findIndex((_, at) => !member(draft.document.root, ...keys.slice(0, at + 1)));
  if (depth < 0 || items.length === 0) {
    return items.reduce<Draft>((next, item) => addMember(next, keys, undefined, item), draft);
  }

  let { undo } = draft;
  for (let end = depth + 1; end <= keys.length; end += 1) {
    undo = withEmpty(undo, keys.slice(0, end), undefined);
  }
  const [key, ...inner] = keys.slice(depth);
  const value = inner.reduceRight<unknown>((held, name) => ({ [name]: held }), items);
  return addMember({ ...draft, undo }, keys.slice(0, depth), key, value);
}

/** Appends to a container that is there, and notes it if that was empty. A list takes no key. */
export function addMember(
  draft: Draft,
  keys: string[],
  key: string | undefined,
  value: unknown,
): Draft {
  const hadRoot = draft.document.root !== undefined;
  const document = hadRoot ? draft.document : addRoot(draft.document);
  let undo = hadRoot ? draft.undo : withEmpty(draft.undo, [], undefined);
  const container = member(document.root, ...keys);
  if (!container) throw new Error(`no container at ${pointer(keys)}`);
  if (hadRoot && container.children.length === 0) {
    const inner = document.text.slice(container.offset + 1, container.end - 1);
    // Space that spans lines or holds a comment survives by itself, and differs between checkouts.
    undo = withEmpty(undo, keys, /^[ \t]*$/.test(inner) ? inner : "\n");
  }
  return { undo, document: append(document, container, key, value) };
}

/** Takes a node out of the list at these keys, then each container that hookkit made only for it. */
export function removeItem(draft: Draft, keys: string[], item: Node): Draft {
  const { document, undo } = draft;
  const container = member(document.root, ...keys);
  if (!container) return draft;
  const space = undo.empty[pointer(keys)];
  const emptied = container.children.length === 1;
  const wasMade = emptied && space === undefined && !hasComments(document, container);
  if (wasMade && keys.length > 0) return removeItem(draft, keys.slice(0, -1), container);
  if (wasMade) {
    return { ...draft, document: detachRoot(document, container), undo };
  }

  const shorter = detach(document, container, item);
  const left = member(shorter.root, ...keys);
  if (!emptied || !left) return { ...draft, document: shorter };
  const restores = space !== undefined && space !== "\n" && !hasComments(shorter, left);
  return {
    ...draft,
    document: restores ? setInnerSpace(shorter, left, space) : shorter,
    undo: withEmpty(undo, keys, undefined),
  };
}

/** Brings hookkit's deny rules to those wanted. A rule that was there before hookkit stays the user's. */
export function setDenyRules(start: Draft, keys: string[], wanted: Undo["denyRules"]): Draft {
  const own = Object.values(start.undo.denyRules).flat();
  const all = [...new Set(Object.values(wanted).flat())];
  const find = ({ document }: Draft, rule: string): Node | undefined =>
    member(document.root, ...keys)?.children.findLast(({ value }) => value === rule);
  const missing = all.filter((rule) => !find(start, rule));
  let draft = addItems(start, keys, missing);
  for (const rule of own.filter((each) => !all.includes(each)).reverse()) {
    const node = find(draft, rule);
    if (node) draft = removeItem(draft, keys, node);
  }
  const isOwn = (rule: string): boolean => own.includes(rule) || missing.includes(rule);
  const records = Object.entries(wanted).map(([owner, rules]) => [owner, rules.filter(isOwn)]);
  return { ...draft, undo: { ...draft.undo, denyRules: Object.fromEntries(records) } };
}
