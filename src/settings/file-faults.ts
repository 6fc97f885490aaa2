import { nearMiss } from "../base/suggest.ts";
import type { JsonDocument } from "./documents/json.ts";
import { member, members, type Node } from "./documents/tree.ts";
import { quote, typeFault } from "./field-types.ts";
import type { Cost, Fault } from "./source.ts";
import { type EventSpec, eventOf, type FieldType, type Vocabulary } from "./vocabulary.ts";

// What can be wrong with a JSON file outside its `hooks`. Each agent picks what it rejects.

const effect = "drops-file";

export function byteOrderMark({ text }: JsonDocument): Fault[] {
  if (!text.startsWith("\uFEFF")) return [];
  const message = "The file starts with a byte order mark";
  const fix = "Save it as UTF-8 without one.";
  const repair = { offset: 0, end: 1, text: "" };
  return [{ rule: "byte-order-mark", offset: 0, message, fix, effect, repair }];
}

export function emptyFile({ text }: JsonDocument): Fault[] {
  if (text.trim() !== "") return [];
  const [message, fix] = ["The file is empty", "Write {} in it."];
  return [{ rule: "syntax-error", offset: 0, message, fix, effect }];
}

export function comments(document: JsonDocument): Fault[] {
  return document.comments.map(({ offset }) => ({
    rule: "json-comment",
    offset,
    message: "JSON has no comments",
    fix: "Move the comment out of this file.",
    effect,
  }));
}

export function trailingCommas(document: JsonDocument): Fault[] {
  return document.trailingCommas.map((offset) => ({
    rule: "trailing-comma",
    offset,
    message: "JSON allows no trailing comma",
    fix: "Delete the comma.",
    effect,
    repair: { offset, end: offset + 1, text: "" },
  }));
}

interface Repeat {
  key: string;
  parent: Node;
  lost: Node;
  kept: Node;
}

function repeatsIn(parent: Node | undefined): Repeat[] {
  const earlier = new Map<string | undefined, Node>();
  return (parent?.children ?? []).flatMap((kept) => {
    const { key } = kept;
    const lost = earlier.get(key);
    earlier.set(key, kept);
    const own = parent && lost && key !== undefined ? [{ key, parent, lost, kept }] : [];
    return [...own, ...repeatsIn(kept)];
  });
}

function repeatFault({ key, kept }: Repeat, outcome: string, cost: Cost): Fault {
  const message = `${quote(key)} is here twice${outcome}`;
  return {
    rule: "duplicate-key",
    offset: kept.start,
    message,
    fix: "Merge the two.",
    effect: cost,
  };
}

/** For an agent that refuses a repeated key. */
export function repeatedKeys({ root }: JsonDocument): Fault[] {
  return repeatsIn(root).map((repeat) => repeatFault(repeat, "", effect));
}

/** For an agent that keeps the last of repeated keys. */
export function overwrittenKeys(agent: Vocabulary, { root }: JsonDocument): Fault[] {
  const losesHooks = ({ key, parent, lost, kept }: Repeat): boolean => {
    if (JSON.stringify(lost.value) === JSON.stringify(kept.value)) return false;
    if (key === "command") return member(parent, "type") !== undefined;
    return (key === "hooks" || eventOf(agent, key) !== undefined) && lost.children.length > 0;
  };
  return repeatsIn(root).map((repeat) =>
    repeatFault(
      repeat,
      ", and only this one counts",
      losesHooks(repeat) ? "never-runs" : "suspect",
    ),
  );
}

/** Settings, by dotted path, whose wrong type drops the file. */
export function mistypedSettings(
  { root }: JsonDocument,
  types: Record<string, FieldType>,
): Fault[] {
  return Object.entries(types).flatMap(([path, type]) => {
    const node = member(root, ...path.split("."));
    return (node && typeFault(node, `"${path}"`, type, effect)) ?? [];
  });
}

/** For an agent whose files name the version of their format, which must be 1. */
export function wrongVersion({ root }: JsonDocument): Fault[] {
  const node = member(root, "version");
  if (!node || node.value === 1) return [];
  const message = `"version" must be 1, not ${quote(node.value)}`;
  const repair = node.value === "1" ? { offset: node.offset, end: node.end, text: "1" } : undefined;
  return [{ rule: "wrong-type", offset: node.start, message, fix: "Make it 1.", effect, repair }];
}

/** Events beside `hooks`, or under another key. `drops` tells those that cost the whole file there. */
export function strayHooks(
  agent: Vocabulary,
  { root }: JsonDocument,
  drops: (event: EventSpec) => boolean = () => false,
): Fault[] {
  return members(root).flatMap((node): Fault | [] => {
    const holder = node.key === "permissions" ? member(node, "hooks") : node;
    const events = [node, ...members(holder)].filter(
      ({ key, children }) => eventOf(agent, key) && children.length > 0,
    );
    if (node.key === "hooks" || !holder || events.length === 0) return [];
    const dropsFile = events.some(({ key }) => drops(eventOf(agent, key) ?? {}));
    // Under a key such as "disabledHooks" they were put aside on purpose.
    const meant = events[0] === node || holder !== node || nearMiss(node.key, ["hooks"]);
    if (!dropsFile && !meant) return [];
    return {
      rule: "event-outside-hooks",
      offset: holder.start,
      message: `${events[0]?.key} is outside the top-level "hooks", so its hooks never run`,
      fix: 'Move it into "hooks" at the top level.',
      effect: dropsFile ? effect : "never-runs",
    };
  });
}
