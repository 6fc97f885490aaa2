import { join, resolve } from "node:path";
import { readIfAble, realDisk } from "../../base/files.ts";
import { findGitTree } from "../../base/git-tree.ts";
import { objectIn, parseObject } from "../../base/json.ts";
import type { Sandbox, SessionFacts } from "../wire.ts";
import { MANAGED_FOLDER } from "./watch.ts";

/** Claude Code's sandbox is on when the strongest settings that speak of it say so. No hook can enter it. */
export function sandboxOf(
  { client, project }: SessionFacts,
  userFolder: string,
): Sandbox | undefined {
  const main = findGitTree(project)?.main ?? findGitTree(project)?.root ?? project;
  const dropIns = realDisk
    .list(join(MANAGED_FOLDER, "managed-settings.d"))
    .map(({ name }) => `managed-settings.d/${name}`);
  const given = client.flatMap((word, at) =>
    client[at - 1] === "--settings" ? word : (/^--settings=(.*)/s.exec(word)?.[1] ?? []),
  );
  const strongestFirst = [
    ...[...dropIns.sort().reverse(), "managed-settings.json"].map((name) =>
      join(MANAGED_FOLDER, name),
    ),
    ...given,
    ...[project, main].map((root) => join(root, ".claude/settings.local.json")),
    join(project, ".claude/settings.json"),
    join(userFolder, "settings.json"),
  ];
  const switches = strongestFirst.map((each) => {
    const text = each.startsWith("{") ? each : readIfAble(resolve(project, each));
    return objectIn(parseObject(text), "sandbox").enabled;
  });
  return switches.find((value) => value !== undefined) === true ? { hasNetwork: false } : undefined;
}
