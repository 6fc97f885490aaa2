import { member, type Node } from "../settings/documents/tree.ts";
import { addItem, type Draft, removeItem } from "./containers.ts";

/**
 * Brings one recipe's deny rules, in the list at these keys, to those given. A rule that was there
 * before hookkit stays the user's, and one that two recipes want goes with the last of them.
 */
export function setDenyRules(start: Draft, keys: string[], recipe: string, rules: string[]): Draft {
  const { [recipe]: own = [], ...others } = start.undo.denyRules;
  const neededByOthers = Object.values(others).flat();
  let draft = start;
  const find = (rule: string): Node | undefined =>
    member(draft.document.root, ...keys)?.children.findLast(({ value }) => value === rule);

  for (const rule of own) {
    const node = rules.includes(rule) || neededByOthers.includes(rule) ? undefined : find(rule);
    if (node) draft = removeItem(draft, keys, node);
  }
  const added = rules.filter(
    (rule) => own.includes(rule) || neededByOthers.includes(rule) || !find(rule),
  );
  for (const rule of added) if (!find(rule)) draft = addItem(draft, keys, rule);

  const denyRules = added.length > 0 ? { ...start.undo.denyRules, [recipe]: added } : others;
  return { ...draft, undo: { ...draft.undo, denyRules } };
}
