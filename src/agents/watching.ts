import { isObject, type JsonObject, parseObject } from "../base/json.ts";
import { hasType } from "../settings/value-types.ts";
import type { Vocabulary } from "../settings/vocabulary.ts";

// A guard needs only a yes or a no on whether an agent would load a file, and cannot ship the
// loader that says why. A test holds the two to each other.

export function valueAt(root: unknown, path: string): unknown {
  return path.split(".").reduce((at, key) => (isObject(at) ? at[key] : undefined), root);
}

/** Whether one event's value is a list of well-formed matcher groups. */
export function areSoundGroups(groups: unknown, specs: Vocabulary["handlers"]): boolean {
  const isSoundGroup = (group: unknown): boolean =>
    isObject(group) &&
    (group.matcher === undefined || typeof group.matcher === "string") &&
    Array.isArray(group.hooks) &&
    group.hooks.every((handler) => isSoundHandler(handler, specs));
  return Array.isArray(groups) && groups.every(isSoundGroup);
}

function isSoundHandler(handler: unknown, specs: Vocabulary["handlers"]): boolean {
  if (!isObject(handler)) return false;
  const [, spec] = Object.entries(specs).find(([type]) => type === handler.type) ?? [];
  if (!spec) return false;
  return Object.entries({ ...spec.required, ...spec.optional }).every(([key, type]) =>
    handler[key] === undefined ? !(key in spec.required) : hasType(handler[key], type),
  );
}

/** Settings in JSON that may have comments. Nothing if they are not valid. */
export function parseCommented(text: string): JsonObject | undefined {
  const stringOrComment = /("(?:[^"\\\n]|\\.)*"?)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
  return parseObject(text.replace(stringOrComment, "$1"));
}
