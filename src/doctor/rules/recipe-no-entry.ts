import { RECIPES } from "../../../recipes/index.ts";
import { agentFlag } from "../../agents/index.ts";
import { type Site, sitesOf } from "../../agents/sites.ts";
import { realPath } from "../../base/real-path.ts";
import { scriptNamedBy } from "../../install/command-line.ts";
import { readFolder } from "../../install/folder.ts";
import { shippedFolder } from "../../install/package-files.ts";
import { inspectFile } from "../../install/scripts.ts";
import type { Source } from "../../settings/source.ts";
import type { Finding } from "../finding.ts";
import type { Rule } from "../rule.ts";

function namedAt(site: Site, sources: Source[]): (string | undefined)[] {
  return sources
    .filter(
      ({ agent, origin }) =>
        agent === site.agent && (origin === "user") === (site.scope === "user"),
    )
    .flatMap(({ handlers }) => handlers.map((handler) => scriptNamedBy(site, handler)));
}

function unnamedAt(site: Site, sites: Site[], sources: Source[]): Finding[] {
  const folder = readFolder(site.folder);
  // Then its entries cannot be seen, and the file itself is the finding.
  const isBroken = sources.some(
    ({ file, root, faults }) => file === site.settings && !root && faults.length > 0,
  );
  if (folder.files.size === 0 || isBroken) return [];
  const named = sites
    .filter((other) => realPath(other.folder) === realPath(site.folder))
    .flatMap((other) => namedAt(other, sources));
  const flags = `--scope ${site.scope}${agentFlag(site.agent)}`;

  return (
    RECIPES.filter(({ name }) => folder.files.has(name) && !named.includes(name))
      .map(({ name }) => inspectFile({ folder, shipped: shippedFolder() }, name))
      // `remove` leaves an edited script behind on purpose.
      .filter(({ state }) => state !== "edited")
      .map(({ name, path }) => ({
        severity: "warning",
        at: { file: path, text: "", offset: 0 },
        message: `No entry names this script, so ${name} does not run`,
        fix: `Switch it on with \`hookkit add ${name} ${flags}\`, or delete it with \`hookkit remove ${name} ${flags}\`.`,
      }))
  );
}

export const recipeNoEntry: Rule = {
  name: "recipe-no-entry",
  summary: "A recipe's script is there, and no entry names it",
  check: ({ workspace, agents, allSources, covers }) =>
    sitesOf(workspace, agents).flatMap((site, _, sites) =>
      covers(site.scope) ? unnamedAt(site, sites, allSources) : [],
    ),
};
