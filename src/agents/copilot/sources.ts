import { basename, dirname, join } from "node:path";
import { filesUnder, isUsersFolder, jsonFile } from "../../settings/files.ts";
import type { Load } from "../../settings/load.ts";
import type { Fault, Scope, Source, SourceFile } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Guest } from "../agent.ts";
import { settingsFiles } from "../claude/sources.ts";
import { copilotWire as wire } from "./wire.ts";

const MANAGED: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/GitHubCopilot",
  win32: "C:\\Program Files\\GitHubCopilot",
};

/** Where it looks for a project's hooks, and where it runs every hook. */
export function rootOf({ git, project }: Workspace): string {
  return git?.root ?? project;
}

function hooksFiles(scope: Scope, base: string): SourceFile[] {
  return filesUnder(join(base, "hooks"), ".json")
    .filter((file) => basename(dirname(file)) !== "hookkit")
    .map((file) => jsonFile(scope, file));
}

const isStray = ({ rule }: Fault): boolean => rule === "event-outside-hooks";

export async function sources(workspace: Workspace, load: Load): Promise<Source[]> {
  const user = wire.userFolder(workspace);
  const [atRoot, own] = [
    join(rootOf(workspace), wire.folder),
    join(workspace.project, wire.folder),
  ];
  const inProject = [
    ...hooksFiles("project", atRoot),
    jsonFile("project", join(atRoot, "copilot/settings.json")),
    jsonFile("local", join(atRoot, "copilot/settings.local.json")),
    ...hooksFiles("project", own).map((file) => ({
      ...file,
      dormant: "only from the repository's root",
    })),
  ];
  const loaded = await load([
    ...hooksFiles("user", user),
    jsonFile("user", join(user, "settings.json")),
    ...(isUsersFolder(workspace, own, user) ? [] : inProject),
    jsonFile(
      "managed",
      join(MANAGED[process.platform] ?? "/etc/github-copilot", "managed-settings.json"),
    ),
  ]);
  // Scripts keep their data under hooks/ too, and other settings are not hookkit's business.
  return loaded.filter(({ text, faults }) => !text || /hooks/i.test(text) || faults.some(isStray));
}

export const guest: Guest = {
  ignoresIf: true,
  sources: (workspace, load) =>
    load(
      settingsFiles({ ...workspace, project: rootOf(workspace) }).filter(
        ({ origin }) => origin !== "user",
      ),
    ),
};
