import type { Tool } from "./events.ts";
import type { Trigger } from "./triggers.ts";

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
