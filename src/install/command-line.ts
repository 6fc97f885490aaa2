import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import {
  type Address,
  ANCHORS,
  type Anchor,
  type Commands,
  LAUNCHERS,
  type Launch,
  type RecipeStart,
} from "../agents/launch.ts";
import type { Site } from "../agents/sites.ts";
import { isInside } from "../base/files.ts";
import { forwardSlashes } from "../base/paths.ts";
import type { Handler } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";

// From a path to the command that names it, and back.

/** A command exactly as hookkit writes it, for this folder or any other. */
export interface PlainCommand {
  start: RecipeStart;
  /** The script that it leads to. */
  target: string;
  /** All that hookkit writes together with it. */
  commands: Commands;
}

/** After the folder comes a script, or the front with a script's name as its argument. */
const SCRIPT_NAME = /^(?:lib\/front["']? +)?([a-z][a-z\d-]*)(?![^"'\s;&|)])/;
const HARMLESS_FIELDS = ["matcher", "statusMessage", "description"];
/** Stands for the folder in a command that is written only to see its form. */
const HOLE = "\0";

function folderOf({ project, home, git }: Workspace, anchor: Anchor): string {
  return anchor === "home" ? home : anchor === "repository" ? (git?.root ?? project) : project;
}

function anchorOf(workspace: Workspace, { agent, scope }: Site, path: string): Anchor {
  if (scope === "project") return agent.launch.anchor(workspace);
  // Local settings also load in subfolders and worktrees, where the project is another folder.
  return scope === "user" && isInside(path, workspace.home) ? "home" : "disk";
}

/** A path as a site's commands name it, so that it holds wherever that file is loaded. */
export function addressOf(workspace: Workspace, site: Site, target: string): Address {
  const anchor = anchorOf(workspace, site, target);
  const path = anchor === "disk" ? target : relative(folderOf(workspace, anchor), target);
  return { anchor, path: process.platform === "win32" ? forwardSlashes(path) : path };
}

/** The script in hookkit's folder that a handler names. That is what makes it hookkit's. */
export function scriptNamedBy(site: Site, { fields }: Handler): string | undefined {
  const line = forwardSlashes([fields.command, fields.args].flat().join(" "));
  if (!line.includes("hookkit")) return undefined;
  // The user's folder can have any name.
  const above = site.scope === "user" ? `/${relative(site.base, site.folder)}` : undefined;
  const folder = forwardSlashes(above ?? relative(dirname(site.base), site.folder));
  const [, ...rests] = line.replace(/["']?\/+/g, "/").split(`${folder}/`);
  return rests.map((rest) => SCRIPT_NAME.exec(rest)?.[1]).find(Boolean);
}

/** Nothing if someone has made more of the command: then it is theirs, and not taken on trust. */
export function plainCommand(
  workspace: Workspace,
  site: Site,
  handler: Handler,
): PlainCommand | undefined {
  const { event, fields } = handler;
  const recipe = scriptNamedBy(site, handler);
  if (!recipe || fields.args || typeof fields.command !== "string") return undefined;
  const { launch } = site.agent;
  for (const launcher of LAUNCHERS) {
    for (const anchor of ANCHORS) {
      const form = { folder: { anchor, path: HOLE }, recipe, event, launcher };
      const folder = { anchor, path: pathIn(fields.command, launch, form) };
      const start = { ...form, folder };
      const commands = launch.commands(start);
      if (commands.command !== fields.command || !leadsStraight(folder)) continue;
      const target = resolve(folderOf(workspace, anchor), join(folder.path, recipe));
      return { start, commands, target };
    }
  }
  return undefined;
}

/** Whether a handler does nothing but start its recipe, on any system and in any client. */
export function onlyStartsRecipe(workspace: Workspace, site: Site, handler: Handler): boolean {
  const plain = plainCommand(workspace, site, handler);
  if (!plain) return false;
  const { recipe, event } = plain.start;
  const own = site.agent.entries.handler({ recipe, event, commands: plain.commands });
  return Object.entries(handler.fields).every(([key, value]) =>
    key in plain.commands
      ? value === plain.commands[key]
      : key in own || HARMLESS_FIELDS.includes(key),
  );
}

/** What a command has in the place where this form has its folder. */
function pathIn(command: string, launch: Launch, form: RecipeStart): string {
  const [before = "", after = ""] = launch.commands(form).command.split(HOLE);
  const written = command.slice(before.length, command.indexOf(after, before.length));
  return written.replace(/\\(["$`\\])/g, "$1");
}

/** hookkit writes no other path, and a shell could end up elsewhere than `resolve` does. */
function leadsStraight({ anchor, path }: Address): boolean {
  return (anchor === "disk" || !isAbsolute(path)) && !path.split("/").includes("..");
}
