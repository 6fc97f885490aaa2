import {
  type EditCall,
  type Objection,
  quoted,
  type SettingsWatch,
  type Watched,
} from "../../src/api.ts";
import { kindOf, pathBelow, readText, resolvePath } from "../../src/base/index.ts";
import type { Change } from "../../src/shell/index.ts";
import type { Protection } from "./protection.ts";
import { weakening } from "./weakening.ts";

const NO_FILE: Watched = { switches: [] };

/** Judges an edit of an agent's settings by the text that it would leave. */
export function objectionToEdit(
  call: EditCall,
  change: Change,
  protection: Protection,
): Objection | undefined {
  const path = resolvePath(change.path, true, protection.lookup);
  const watch = protection.watchFor(path);
  const harm = watch && harmTo(path, watch, call, change);
  if (!harm) return undefined;
  return {
    offence: `this edit would ${harm} ${quoted(pathBelow(protection.root, path) ?? path)}.`,
    instead: "Keep the file valid and its guards as they are, or ask the user to make this change.",
  };
}

function harmTo(
  path: string,
  watch: SettingsWatch,
  call: EditCall,
  { action, order }: Change,
): string | undefined {
  const before = kindOf(path) === "file" ? readText(path) : undefined;
  const had = before === undefined ? NO_FILE : watch.read(path, before);
  if (action !== "write") return weakening(had, NO_FILE);

  // An edit tool's changes are numbered as its edits are.
  const after = call.textAfter(call.edits[order]?.path ?? path, before ?? "");
  if (after === undefined) return "make a change that cannot be checked to";
  return weakening(had, watch.read(path, after));
}
