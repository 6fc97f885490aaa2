import { sourceAt } from "../agents/sources.ts";
import { describeHandler, type Handler } from "../settings/source.ts";
import { shown } from "../settings/workspace.ts";
import { scriptNamedBy } from "./command-line.ts";
import type { Draft } from "./containers.ts";
import type { Snapshot } from "./snapshot.ts";

/**
 * Names the hooks that a change costs their trust, in an agent that asks for it hook by hook.
 * Trust is tied to a hook's text and position, so one that only moves up loses it too.
 */
export function trustWarnings({ workspace, site, settings }: Snapshot, draft: Draft): string[] {
  const { review } = site.agent;
  if (!review) return [];
  const before = sourceAt(site, settings).handlers;
  const after = sourceAt(site, draft.document).handlers;
  const nameOf = (handler: Handler): string =>
    scriptNamedBy(site, handler) ?? describeHandler(handler);
  const keyOf = (handler: Handler): string =>
    JSON.stringify([review.keyOf(handler), handler.matcher, handler.fields]);

  const [known, unchanged] = [new Set(before.map(nameOf)), new Set(before.map(keyOf))];
  const names = after
    .filter((handler) => known.has(nameOf(handler)) && !unchanged.has(keyOf(handler)))
    .map((handler) => `${nameOf(handler)} (${handler.event})`);
  if (names.length === 0) return [];
  const [hooks, them] = names.length === 1 ? ["A hook", "it"] : [`${names.length} hooks`, "them"];
  return [
    `${hooks} in ${shown(workspace, site.settings)} changed or moved, and will not run until you ` +
      `trust ${them} again in ${review.place}: ${names.join(", ")}`,
  ];
}
