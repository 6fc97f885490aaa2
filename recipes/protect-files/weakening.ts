import type { Watched } from "../../src/api.ts";
import { isObject, type JsonObject } from "../../src/base/index.ts";

// Whether an edit of an agent's settings would weaken a guard. All other edits are the agent's to make.

/** With one of these in a hook's environment, a guard is off or listens to someone else. */
const VARIABLES = ["HOOKKIT_OFF", "HOOKKIT_TRIAL", "NODE_OPTIONS", "XDG_STATE_HOME"];
const GUARD_SCRIPT = /hookkit(?:-local)?\/((?:protect|block)-[\w-]+)/;
const COMMAND_KEYS = ["command", "bash", "powershell"];
const TIMEOUT_KEYS = ["timeout", "timeoutSec"];
const LABEL_KEYS = ["statusMessage", "description"];

interface GuardEntry {
  guard: string;
  event: string;
  position: string;
  /** The handler's fields, and its group's matcher. */
  fields: JsonObject;
}

/** What the edit would do, to follow "this edit would". A file that the agent drops is `undefined`. */
export function weakening(
  before: Watched | undefined,
  after: Watched | undefined,
): string | undefined {
  if (!after) return before && "make the agent drop all of";
  const had = before ?? { switches: [] };

  const added = switchesOf(after).find((setting) => !switchesOf(had).includes(setting));
  if (added) return `set ${added.replace(/=.*/s, "")} in`;
  if (had.trust?.some((record) => !after.trust?.includes(record))) return "take away trust in";

  const [old, fresh] = [guardEntries(had), guardEntries(after)];
  const keeps = had.isTrustedAsWritten ? isSame : isNoWeaker;
  const lost = old.find((entry) => !fresh.some((other) => keeps(other, entry)));
  // Of two entries with one command, an agent may run only the later.
  const decoy = fresh.find(
    (entry) => isToothless(entry) && !old.some((other) => isSame(other, entry)),
  );
  const entry = lost ?? decoy;
  return entry && `remove or weaken ${entry.guard}'s entry in`;
}

function switchesOf({ switches, variables }: Watched): string[] {
  const set = Object.entries(isObject(variables) ? variables : {}).filter(
    ([name, value]) => VARIABLES.includes(name.toUpperCase()) && value !== "",
  );
  return [...switches, ...set.map(([name, value]) => `${name}=${value}`)];
}

function guardEntries({ hooks }: Watched): GuardEntry[] {
  const objectsIn = (list: unknown): JsonObject[] => [list].flat().filter(isObject);
  return Object.entries(isObject(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    objectsIn(groups).flatMap((group, groupAt) =>
      objectsIn(group.hooks ?? group).flatMap((handler, at) => {
        const [, guard] =
          GUARD_SCRIPT.exec(COMMAND_KEYS.map((key) => handler[key]).join(" ")) ?? [];
        const fields = { ...handler, matcher: group.matcher };
        return guard ? { guard, event, position: `${groupAt}:${at}`, fields } : [];
      }),
    ),
  );
}

function differingKeys(a: GuardEntry, b: GuardEntry): string[] {
  return Object.keys({ ...a.fields, ...b.fields }).filter(
    (key) => JSON.stringify(a.fields[key]) !== JSON.stringify(b.fields[key]),
  );
}

function isSame(a: GuardEntry, b: GuardEntry): boolean {
  return a.event === b.event && a.position === b.position && differingKeys(a, b).length === 0;
}

function isNoWeaker(entry: GuardEntry, old: GuardEntry): boolean {
  const isHarmless = (key: string): boolean => {
    const [now, was] = [entry.fields[key], old.fields[key]];
    if (key === "matcher") return takesAllOf(String(now || "*"), String(was || "*"));
    if (TIMEOUT_KEYS.includes(key)) return now === undefined || Number(now) >= Number(was);
    return LABEL_KEYS.includes(key) || (key === "onFailure" && now === "block");
  };
  return entry.event === old.event && differingKeys(entry, old).every(isHarmless);
}

function takesAllOf(matcher: string, old: string): boolean {
  const names = matcher.split("|");
  const isPlainList = /^[\w|-]+$/.test(matcher);
  return (
    /^\.?\*$/.test(matcher) || (isPlainList && old.split("|").every((name) => names.includes(name)))
  );
}

function isToothless({ fields }: GuardEntry): boolean {
  return Boolean(fields.async || fields.asyncRewake) || Number(fields.timeout) < 1;
}
