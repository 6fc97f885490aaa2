import { join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import { type Site, sitesOf } from "../agents/sites.ts";
import { once } from "../base/collections.ts";
import { isInside, kindOf } from "../base/files.ts";
import { member } from "../settings/documents/tree.ts";
import type { Source } from "../settings/source.ts";
import { switchedOffBy } from "../settings/switches.ts";
import type { Place } from "./finding.ts";
import type { Subject } from "./rule.ts";

function spot({ file }: Pick<Source, "file">, offset: number | undefined): string {
  return `${file}:${offset}`;
}

/** Tells whether a place bears on the health of one of hookkit's guards. */
export const bearsOnGuard = once((subject: Subject): ((at: Place) => boolean) => {
  const { workspace, agents, allInstalled, allSources } = subject;
  const guards = allInstalled.filter(({ recipe }) => recipe.guard);
  const handlers = new Set(guards.flatMap((guard) => guard.handlers));
  // Where the settings cannot be read, only its script shows that a guard is meant to run.
  const hasScript = ({ folder }: Site): boolean =>
    RECIPES.some(({ name, guard }) => guard && kindOf(join(folder, name)));
  const sites = [
    ...guards.map(({ site }) => site),
    ...sitesOf(workspace, agents).filter(hasScript),
  ];

  const spots = new Set<string>();
  for (const source of allSources.filter(({ file }) =>
    sites.some((site) => site.settings === file),
  )) {
    const off = switchedOffBy(source, allSources);
    if (off) spots.add(spot(off.source, off.node.start));
    for (const { effect, offset, rule } of source.faults) {
      const losesEntries =
        effect === "never-runs" && /^(?:duplicate-key|event-outside-hooks)$/.test(rule);
      if (effect === "drops-file" || losesEntries) spots.add(spot(source, offset));
    }
  }
  for (const { source, skippedFor, group } of handlers) {
    spots.add(spot(source, skippedFor?.offset)).add(spot(source, member(group, "matcher")?.offset));
  }
  return (at) =>
    (at.handler !== undefined && handlers.has(at.handler)) ||
    spots.has(spot(at, at.offset)) ||
    sites.some(({ folder }) => isInside(at.file, folder));
});
