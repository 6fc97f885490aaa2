import type { Agent, Source } from "../../src/api.ts";
import { droppingFault, isEntry } from "../../src/api.ts";
import { isObject, type JsonObject, stringsIn } from "../../src/base/index.ts";

// Whether an edit of an agent's settings would weaken a guard. All other edits are the agent's to make.

/** With one of these in a hook's environment, a guard is off or listens to someone else. */
const VARIABLES = ["HOOKKIT_OFF", "HOOKKIT_TRIAL", "NODE_OPTIONS", "XDG_STATE_HOME"];
const TIMEOUT_KEYS = ["timeout", "timeoutSec"];
const LABEL_KEYS = ["statusMessage", "description"];

interface GuardEntry {
  event: string;
  position: string;
  /** The handler's fields, and its group's matcher. */
  fields: JsonObject;
}

/** What the edit would do, to follow "this edit would". A file that is not there is `undefined`. */
export function weakening(
  agent: Agent,
  old: Source | undefined,
  after: Source | undefined,
): string | undefined {
  const before = old && droppingFault(old) ? undefined : old;
  if (after && droppingFault(after))
    return before === old ? "make the agent drop all of" : undefined;
  const added = switchesOf(agent, after).find(
    (setting) => !switchesOf(agent, before).includes(setting),
  );
  if (added) return `set ${added.replace(/=.*/s, "")} in`;
  const [trusted, stillTrusted] = [before, after].map(
    (each) => agent.watch.trustIn?.(each?.root) ?? [],
  );
  if (trusted?.some((record) => !stillTrusted?.includes(record))) return "take away trust in";
  const rule = ownRules(before).find((each) => !ownRules(after).includes(each));
  return rule
    ? `remove the rule ${rule} from`
    : lostEntry(agent, entriesIn(before), entriesIn(after));
}

/** The deny rules that keep a sandboxed command from changing hookkit's folder. */
function ownRules(source: Source | undefined): string[] {
  const root = source?.root?.value;
  const rules = isObject(root) && isObject(root.permissions) ? root.permissions.deny : [];
  return stringsIn(rules).filter((rule) => rule.includes(".agents/hookkit"));
}

function lostEntry(agent: Agent, old: GuardEntry[], fresh: GuardEntry[]): string | undefined {
  // Where each hook is reviewed, one that has changed or moved is skipped until it is trusted again.
  const keeps = agent.review ? isSame : isNoWeaker;
  const lost = old.find((entry) => !fresh.some((other) => keeps(other, entry)));
  // Of two entries with one command, an agent may run only the later.
  const decoy = fresh.find(
    (entry) => isToothless(entry) && !old.some((other) => isSame(other, entry)),
  );
  const entry = lost ?? decoy;
  return entry && `remove or weaken hookkit's ${entry.event} entry in`;
}

function switchesOf(agent: Agent, source: Source | undefined): string[] {
  const set = Object.entries((source && agent.settingsEnv?.(source)) ?? {}).filter(
    ([name, value]) => VARIABLES.includes(name.toUpperCase()) && value !== "",
  );
  return [
    ...agent.watch.switchesIn(source?.root),
    ...set.map(([name, value]) => `${name}=${value}`),
  ];
}

function entriesIn(source: Source | undefined): GuardEntry[] {
  return (source?.handlers ?? [])
    .filter((handler) => isEntry(handler) && !handler.skippedFor)
    .map(({ event, position, fields, matcher }) => ({
      event,
      position: position.join(":"),
      fields: { ...fields, matcher },
    }));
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
