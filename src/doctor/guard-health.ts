import { join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import { type Site, sitesOf } from "../agents/sites.ts";
import { once } from "../base/collections.ts";
import { isInside, kindOf } from "../base/files.ts";
import { entriesIn } from "../install/entries/command.ts";
import { oldFolderOf } from "../install/migrate/old-install.ts";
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
  const guards = allInstalled.filter(({ recipe }) => recipe.isGuard);
  const handlers = new Set(
    guards.flatMap(({ handlers, site }) => [
      ...handlers,
      ...entriesIn(
        allSources.find(({ file }) => file === site.settings),
        site,
      ).filter(({ skippedFor }) => skippedFor),
    ]),
  );
  // Where the settings cannot be read, only its script shows that a guard is meant to run.
  const hasScript = (site: Site): boolean =>
    RECIPES.some(({ name, isGuard }) => isGuard && kindOf(join(oldFolderOf(site), name)));
  const sites = [
    ...guards.map(({ site }) => site),
    ...sitesOf(workspace, agents).filter(hasScript),
  ];

  // A finding about a missing entry is at the start of the file.
  const spots = new Set(guards.map(({ site }) => spot({ file: site.settings }, 0)));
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
    sites.some((site) => isInside(at.file, site.folder) || isInside(at.file, oldFolderOf(site)));
});
