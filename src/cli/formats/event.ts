import { DEFAULT_AGENT } from "../../agents/index.ts";

/** An event as headings name it: with its agent, unless that is the default one. */
export function eventLabel(event: string, agent: string): string {
  return agent === DEFAULT_AGENT.name ? event : `${event} (${agent})`;
}
