import { basename, join } from "node:path";
import { type Site, userBase } from "../agents/sites.ts";
import { isInside, isLink, kindOf, realDisk } from "../base/files.ts";
import { readExactly, Unreadable } from "../base/read-file.ts";
import { realPath } from "../base/real-path.ts";
import { Refusal } from "../base/refusal.ts";
import { type JsonDocument, parseJson } from "../settings/documents/json.ts";
import { type Node, positionIn } from "../settings/documents/tree.ts";
import { typeFault } from "../settings/field-types.ts";
import { shown, type Workspace } from "../settings/workspace.ts";
import { readFolder } from "./folder.ts";
import { type OptionsFile, readOptionsFile } from "./options-file.ts";
import { shippedFolder } from "./package-files.ts";
import type { Folders, InstalledScript } from "./scripts.ts";

/** All that a plan for one site depends on, read at one moment. */
export interface Snapshot extends Folders {
  workspace: Workspace;
  site: Site;
  settings: JsonDocument;
  settingsExist: boolean;
  settingsAreLink: boolean;
  optionsFile: OptionsFile | undefined;
  /** Of the agent's folder (`.`) and its `hooks`, those that are there and empty. */
  emptyFolders: string[];
  /** hookkit's folder is reached through a link that leaves the project. */
  linkedOut: boolean;
  /** That link leads to the scripts of the user scope. */
  borrowed: boolean;
}

export function takeSnapshot(workspace: Workspace, site: Site): Snapshot {
  const text = readSettings(workspace, site);
  const folder = readFolder(site.folder);
  const real = realPath(site.folder);
  const inProject = site.scope !== "user";
  const snapshot = {
    workspace,
    site,
    settings: parseJson(text ?? ""),
    settingsExist: text !== undefined,
    settingsAreLink: isLink(site.settings),
    optionsFile: readOptionsFile(folder),
    folder,
    shipped: shippedFolder(),
    emptyFolders: [".", "hooks"].filter((name) => {
      const path = join(site.base, name);
      return kindOf(path) === "folder" && realDisk.list(path).length === 0;
    }),
    linkedOut: inProject && !isInside(real, workspace.project),
    borrowed:
      inProject && real === realPath(join(userBase(workspace, site.agent), "hooks/hookkit")),
  };
  requireMergeable(snapshot, ["hooks"], "object");
  return snapshot;
}

/** Behind a link out of the project, only its header shows that a script is hookkit's. */
export function ownsScript(
  { borrowed, linkedOut }: Snapshot,
  { version }: InstalledScript,
): boolean {
  return !borrowed && (version !== undefined || !linkedOut);
}

function readSettings(workspace: Workspace, site: Site): string | undefined {
  try {
    return readExactly(site.settings);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new Refusal(
      `${shown(workspace, site.settings)} ${error.message}, so nothing was changed.`,
    );
  }
}

function refuse(
  workspace: Workspace,
  file: string,
  text: string,
  offset: number,
  why: string,
): never {
  const { line, column } = positionIn(text, offset);
  const place = `${shown(workspace, file)}:${line}:${column}`;
  throw new Refusal(`${place}: ${why}, so nothing was changed. Fix it and run this again.`);
}

/** Refuses a file in which the way down these keys is broken, doubled or of the wrong shape. */
export function requireMergeable(
  snapshot: Snapshot,
  keys: string[],
  last: "object" | "list",
): void {
  const { workspace, site, settings } = snapshot;
  const fail = (offset: number, why: string): never =>
    refuse(workspace, site.settings, settings.text, offset, why);
  if (settings.error) fail(settings.error.offset, `not valid JSON (${settings.error.message})`);

  let node: Node | undefined = settings.root;
  for (let depth = 0; node; depth += 1) {
    const name = depth === 0 ? basename(site.settings) : `"${keys[depth - 1]}"`;
    const fault = typeFault(node, name, depth === keys.length ? last : "object", "drops-file");
    if (fault) fail(fault.offset, fault.message);
    if (depth === keys.length) return;
    const [first, second]: Node[] = node.children.filter(({ key }) => key === keys[depth]);
    if (second) fail(second.start, `"${second.key}" is there twice`);
    node = first;
  }
}

export function refuseOptions(
  { workspace, optionsFile }: Snapshot,
  offset: number,
  why: string,
): never {
  refuse(workspace, optionsFile?.path ?? "", optionsFile?.text ?? "", offset, why);
}
