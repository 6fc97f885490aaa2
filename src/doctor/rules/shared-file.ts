import { SCOPES } from "../../agents/sites.ts";
import { loadShared } from "../../agents/sources.ts";
import { member } from "../../settings/documents/tree.ts";
import type { Source } from "../../settings/source.ts";
import { type Finding, inSource } from "../finding.ts";
import type { Rule } from "../rule.ts";

function findingsFor(source: Source): Finding[] {
  const { title } = source.agent;
  const dropping = source.faults.filter(({ effect }) => effect === "drops-file");
  if (dropping.length > 0) {
    return dropping.map(({ offset, message, fix }) => ({
      severity: "warning",
      at: inSource(source, offset),
      message: `${message}, so ${title}, which also loads this file, runs none of its hooks`,
      fix,
    }));
  }
  return [
    {
      severity: "info",
      at: inSource(source, member(source.root, "hooks")?.start ?? 0),
      message: `${title} also runs the hooks in this file`,
      fix: `To see what they do there, add --agent ${source.agent.name} to hookkit test.`,
    },
  ];
}

export const sharedFile: Rule = {
  name: "shared-file",
  summary: "A second agent of this project loads a file's hooks, or drops the file",
  async check({ workspace, agents, allSources, covers }) {
    const shared = await loadShared(workspace, agents, allSources);
    return shared
      .filter(({ origin }) => SCOPES.some((scope) => scope === origin && covers(scope)))
      .flatMap(findingsFor);
  },
};
