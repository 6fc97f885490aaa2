import type { Edit, Node } from "../settings/documents/tree.ts";
import { member } from "../settings/documents/tree.ts";
import type { Handler, Scope, Source } from "../settings/source.ts";

/** An edit to part of a JSON string's value, which leaves the escapes around it as they are. */
export function editInString(
  { text, format }: Source,
  node: Node,
  [from, to]: [number, number],
  replacement: string,
): Edit | undefined {
  if (format !== "json") return undefined;
  const units = text.slice(node.offset + 1, node.end).matchAll(/\\u[\da-f]{4}|\\.|./gis);
  const offsets = Array.from(units, ({ index }) => node.offset + 1 + index);
  const [offset, end] = [offsets[from], offsets[to]];
  if (offset === undefined || end === undefined) return undefined;
  return { offset, end, text: JSON.stringify(replacement).slice(1, -1) };
}

/**
 * An error is broken here, or for everyone. A warning is broken for some people or some of the
 * time, or is risky. Info works today, and never fails a run.
 */
export type Severity = "error" | "warning" | "info";

export interface Place {
  file: string;
  text: string;
  offset: number;
  /** The handler that is written there, if one is. */
  handler?: Handler;
}

export type Repair =
  | { kind: "edit"; source: Source; edit: Edit }
  | { kind: "executable"; path: string; text: string }
  | { kind: "reinstall"; scope: Scope };

export interface Finding {
  severity: Severity;
  at: Place;
  message: string;
  fix: string;
  /** What to say in place of several messages that differ, yet have one cause. */
  cause?: string | undefined;
  /** Something is absent from this machine. That is reported once, however many hooks need it. */
  isAboutMachine?: boolean;
  repair?: Repair | undefined;
}

export function inSource({ file, text }: Source, offset: number): Place {
  return { file, text, offset };
}

/** The place of one of a handler's keys, or of the handler if it has no such key. */
export function atField(handler: Handler, key: string): Place {
  const { source, node, group } = handler;
  const { start } = member(key === "matcher" ? group : node, key) ?? node;
  return { ...inSource(source, start), handler };
}

/** An edit to a source, unless it is a file that the user does not keep. */
export function editRepair(source: Source, edit: Edit | undefined): Repair | undefined {
  const isOthers = source.origin === "managed" || (source.pluginRoot && !source.scope);
  return edit && !isOthers && source.format !== "toml" ? { kind: "edit", source, edit } : undefined;
}
