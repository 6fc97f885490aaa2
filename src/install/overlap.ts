import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../base/json.ts";
import type { Handler, Scope } from "../settings/source.ts";

/** One of the user's hooks whose job recipes do better. Only data: it passes between bundles. */
export interface Overlap {
  agent: string;
  scope: Scope;
  /** `.claude/settings.json:12` */
  place: string;
  event: string;
  matcher: string | undefined;
  fields: JsonObject;
  command: string;
  replacements: Replacement[];
  /** The hook may do something else as well, so it is never taken out. */
  doesMore: boolean;
}

interface Replacement {
  recipe: string;
  /** Other recipes with much the same job. */
  alike: string[];
  /** Completes "<recipe> …". */
  why: string;
  /** The `--set` pairs that keep what the hook did. */
  set: string[];
  /** The formatters that the hook runs. The recipe runs one only if the project names it. */
  formatters?: string[];
}

export function whyBetter({ replacements }: Overlap): string {
  return replacements.map(({ recipe, why }) => `${recipe} ${why}.`).join(" ");
}

export function isHookOf(overlap: Overlap, { event, matcher, fields }: Handler): boolean {
  return (
    event === overlap.event &&
    matcher === overlap.matcher &&
    isDeepStrictEqual(fields, overlap.fields)
  );
}
