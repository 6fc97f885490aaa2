import { member, members } from "../../settings/documents/tree.ts";
import type { Origin } from "../../settings/source.ts";
import { loadedSettings } from "../../settings/switches.ts";
import { shown } from "../../settings/workspace.ts";
import { inSource } from "../finding.ts";
import type { Rule } from "../rule.ts";

/** People expect each of these to override those before it. */
const WIDEST_FIRST: Origin[] = ["user", "project", "local"];

export const emptyListOverridesNothing: Rule = {
  name: "empty-list-overrides-nothing",
  summary: "An empty list does not switch off the hooks of another scope",
  check: ({ workspace, sources, allSources }) =>
    loadedSettings(sources).flatMap((source) => {
      const above = WIDEST_FIRST.slice(0, Math.max(0, WIDEST_FIRST.indexOf(source.origin)));
      const inherited = loadedSettings(allSources)
        .filter(({ agent, origin }) => agent === source.agent && above.includes(origin))
        .flatMap(({ handlers }) => handlers);
      const live = new Map(inherited.map((handler) => [handler.event, handler.source.file]));
      const own = new Set(source.handlers.map(({ event }) => event));
      return members(member(source.root, "hooks")).flatMap(({ key, kind, start }) => {
        const file = kind === "array" && !own.has(key) ? live.get(key) : undefined;
        if (!file) return [];
        return {
          severity: "info",
          at: inSource(source, start),
          message: `Hooks from all scopes add up, so the ${key} hooks in ${shown(workspace, file)} still run`,
          fix: "To stop one, take it out of that file.",
        };
      });
    }),
};
