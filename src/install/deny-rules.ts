import { member, type Node } from "../documents/tree.ts";
import { addItem, type Draft, removeItem } from "./containers.ts";

/** Brings the deny rules that hookkit added to this list. Rules that were there already stay the user's. */
export function setDenyRules(start: Draft, rules: string[]): Draft {
  const keys = ["permissions", "deny"];
  const find = ({ document }: Draft, rule: string): Node | undefined =>
    member(document.root, ...keys)?.children.findLast(({ value }) => value === rule);
  let draft = start;
  const added = start.undo.denyRules.filter((rule) => rules.includes(rule));
  for (const rule of start.undo.denyRules) {
    const node = rules.includes(rule) ? undefined : find(draft, rule);
    if (node) draft = removeItem(draft, keys, node);
  }
  for (const rule of rules) {
    if (find(draft, rule)) continue;
    draft = addItem(draft, keys, rule);
    added.push(rule);
  }
  return { ...draft, undo: { ...draft.undo, denyRules: [...new Set(added)] } };
}
