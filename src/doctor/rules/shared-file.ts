import { AGENTS } from "../../agents/index.ts";
import { SCOPES } from "../../agents/sites.ts";
import { loadShared } from "../../agents/sources.ts";
import { member } from "../../settings/documents/tree.ts";
import type { Source } from "../../settings/source.ts";
import { decides } from "../code/blocking.ts";
import { atField, type Finding, inSource } from "../finding.ts";
import type { Hook } from "../hook.ts";
import { firstIn, isAllRead, isGuard } from "../hook.ts";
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

/** The guards that leave all choice to their `if`. */
function unconditional({ agent, file, faults }: Source, hooks: Hook[]): Finding[] {
  const { guest } = AGENTS.find(({ name }) => name === agent.name) ?? {};
  if (!guest?.ignoresIf || faults.some(({ effect }) => effect === "drops-file")) return [];
  return hooks
    .filter(({ handler }) => handler.source.file === file && handler.fields.if)
    .filter((hook) => isGuard(hook) && isAllRead(hook) && !firstIn(hook, decides))
    .map(({ handler }) => ({
      severity: "warning",
      at: atField(handler, "if"),
      message: `${agent.title}, which also loads this file, ignores "if", so there this denies every call of the tool`,
      fix: "Check the call in the command too.",
    }));
}

export const sharedFile: Rule = {
  name: "shared-file",
  summary: "A second agent of this project loads a file's hooks, or drops the file",
  async check({ workspace, agents, allSources, covers, hooks }) {
    const shared = await loadShared(workspace, agents, allSources);
    return shared
      .filter(({ origin }) => SCOPES.some((scope) => scope === origin && covers(scope)))
      .flatMap((source) => [...findingsFor(source), ...unconditional(source, hooks)]);
  },
};
