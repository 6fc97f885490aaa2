import type { Moment, Tool } from "./events.ts";

/** One of an agent's events that a recipe needs an entry on. */
export interface Binding {
  event: string;
  /** The tools, or other values, that the entry must match. Without them, all. */
  names?: readonly string[] | undefined;
  /** In seconds. */
  timeout: number;
}

/** An agent's names for each kind of tool, with spaces between. */
export type ToolNames = Partial<Record<Tool, string>>;

/** A binding for these tools on an event. None if the agent has none of them. */
export function onTools(
  event: string,
  { tools, timeout }: Pick<Trigger, "tools" | "timeout">,
  known: ToolNames,
): Binding[] {
  if (tools.includes("other")) return [{ event, timeout }];
  const kinds = (Object.keys(known) as Tool[]).filter((kind) => tools.includes(kind));
  const names = kinds.flatMap((kind) => known[kind]?.split(" ") ?? []);
  return names.length > 0 ? [{ event, names, timeout }] : [];
}

/** When a recipe runs, in nobody's dialect. The first one named is its usual moment. `other` is any tool. */
export interface Triggers {
  before?: readonly Tool[];
  after?: readonly Tool[];
  /** `after` must see every call, failed ones too. */
  failuresToo?: boolean;
  sessionStart?: boolean;
  prompt?: boolean;
  stop?: boolean;
  /** The agent needs the user: for a permission, or for the next prompt. */
  waiting?: boolean;
  /** `waiting` must come as each wait begins. Some agents first give the user time to answer. */
  atOnce?: boolean;
  sessionEnd?: boolean;
}

/** One of those, as an agent binds it to its own events. */
export interface Trigger {
  moment: Moment;
  tools: readonly Tool[];
  failuresToo: boolean;
  atOnce?: boolean;
  /** In seconds. */
  timeout: number;
}

export type Timeouts = Partial<Record<Moment, number>>;

export const ALL_TOOLS = ["shell", "edit", "read", "search", "other"] as const;

export const USUAL_TIMEOUT = 10;

export function listTriggers(on: Triggers, timeouts: Timeouts = {}): Trigger[] {
  const { failuresToo = false, atOnce = false, ...moments } = on;
  return (Object.keys(moments) as Moment[]).flatMap((moment) => {
    const wanted = moments[moment];
    const tools = typeof wanted === "object" ? wanted : [];
    if (wanted !== true && tools.length === 0) return [];
    return { moment, tools, failuresToo, atOnce, timeout: timeouts[moment] ?? USUAL_TIMEOUT };
  });
}
