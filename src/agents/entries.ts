import type { JsonObject } from "../base/json.ts";
import type { Scope } from "../settings/source.ts";
import type { Commands, StartFolders } from "./launch.ts";

/** One handler that hookkit writes, before an agent gives it a shape. */
export interface Entry {
  /** The hook is the user's own, as `hookkit new` starts one. */
  isStarter?: boolean;
  event: string;
  matcher?: string | undefined;
  commands: Commands;
  /** In seconds. */
  timeout?: number | undefined;
  /** The agent should deny the call if the hook itself fails. */
  failsClosed?: boolean | undefined;
}

/** Why a scope's hooks do not load for an agent started here, and where they would. */
export interface LoadProblem {
  why: string;
  scope: Scope;
  /** The project to install in, if not this one. */
  project?: string | undefined;
}

/** How an agent's settings hold hookkit's entries, in a list under `hooks.<event>`. */
export interface EntryShape {
  /** The handler's fields, in the agent's own names and units. An undefined one is not written. */
  handler(entry: Entry): JsonObject;
  /** What goes into the event's list: `inGroup` or `flat`. */
  item(matcher: string | undefined, handler: JsonObject): JsonObject;
  /** Top-level keys that a file with hooks must have, such as `version`. */
  header?: JsonObject;
  /** The keys down to the list of deny rules, if it has one. */
  denyList?: string[];
  /** The agent can deny a call when the hook itself fails, and notices when a branch takes the entry away. */
  canFailClosed?: boolean;
  /** The agent's matchers also match a part of a tool's name. */
  needsAnchors?: boolean;
  gap?(places: StartFolders, scope: Scope): LoadProblem | undefined;
}

export function inGroup(matcher: string | undefined, handler: JsonObject): JsonObject {
  return { matcher, hooks: [handler] };
}

export function flat(matcher: string | undefined, handler: JsonObject): JsonObject {
  return { ...handler, matcher };
}
