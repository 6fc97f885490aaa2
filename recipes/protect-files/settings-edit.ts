import type { Agent, Source } from "../../src/api.ts";
import { type EditCall, type Objection, quoted, readSettings } from "../../src/api.ts";
import { kindOf, pathBelow, readText, resolvePath } from "../../src/base/index.ts";
import type { Change } from "../../src/shell/index.ts";
import type { Protection } from "./protection.ts";
import { weakening } from "./weakening.ts";

/** Judges an edit of an agent's settings by the text that it would leave. */
export function objectionToEdit(
  call: EditCall,
  change: Change,
  protection: Protection,
): Objection | undefined {
  const path = resolvePath(change.path, true, protection.lookup);
  const agent = protection.agentFor(path);
  const harm = agent && harmTo(path, agent, call, change);
  if (!harm) return undefined;
  return {
    deny: `this edit would ${harm} ${quoted(pathBelow(protection.root, path) ?? path)}.`,
    instead: "Keep the file valid and its guards as they are, or ask the user to make this change.",
  };
}

function harmTo(
  path: string,
  agent: Agent,
  call: EditCall,
  { action, order }: Change,
): string | undefined {
  const before = kindOf(path) === "file" ? readText(path) : undefined;
  const read = (text: string | undefined): Source | undefined =>
    text === undefined ? undefined : readSettings(agent, path, text);
  if (action !== "write") return weakening(agent, read(before), undefined);

  // An edit tool's changes are numbered as its edits are.
  const after = call.textAfter(call.edits[order]?.path ?? path, before ?? "");
  if (after === undefined) return "make a change that cannot be checked to";
  return weakening(agent, read(before), read(after));
}
