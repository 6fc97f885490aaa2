import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { FOLDERS } from "../../agents/launch.ts";
import type { Site } from "../../agents/sites.ts";
import { isEntry } from "../../agents/sites.ts";
import { sourceAt } from "../../agents/sources.ts";
import { conflictSides } from "../../base/conflict.ts";
import { Refusal } from "../../base/errors.ts";
import { isLink, kindOf, realDisk } from "../../base/files.ts";
import { stringsIn } from "../../base/json.ts";
import { readExactly, Unreadable } from "../../base/read-file.ts";
import type { JsonDocument } from "../../settings/documents/json.ts";
import { parseJson } from "../../settings/documents/json.ts";
import { detach } from "../../settings/documents/splice.ts";
import type { Node } from "../../settings/documents/tree.ts";
import { member, positionIn } from "../../settings/documents/tree.ts";
import { typeFault } from "../../settings/field-types.ts";
import type { Handler } from "../../settings/source.ts";
import { describeHandler } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import { planExclude } from "../git-ignore.ts";
import { indentOf } from "../indent.ts";
import { oldScriptOf } from "../migrate/old-install.ts";
import type { FileChange, Plan } from "../plan/plan.ts";
import { joinPlans } from "../plan/plan.ts";
import type { Draft, Undo } from "./draft.ts";
import { readUndo, setDenyRules } from "./draft.ts";
import { removeHandlers } from "./reconcile.ts";

// One agent's settings file in one scope: from the disk to a draft, and from the draft to a change.

export interface SettingsFile {
  site: Site;
  /** Nothing if there is no file. */
  text: string | undefined;
  /** If only hookkit's own entries are in a merge conflict, this is our side. */
  document: JsonDocument;
  isLink: boolean;
  /** Of the agent's folder (`.`) and its `hooks`, those that are there and empty. */
  emptyFolders: string[];
}

/** Refuses a file that cannot be read, or has no place for hooks. `ownRules` are recipes' deny rules. */
export function readSettingsFile(
  workspace: Workspace,
  site: Site,
  ownRules: string[] = [],
): SettingsFile {
  const text = readOrRefuse(workspace, site.settings);
  const document = {
    ...withoutDoubledEvents(site, parseJson(ourSide(site, text ?? "", ownRules))),
    indent: indentOf(workspace, site.scope),
  };
  const emptyFolders = [".", "hooks"].filter((name) => {
    const path = join(site.base, name);
    return kindOf(path) === "folder" && realDisk.list(path).length === 0;
  });
  const file = { site, text, document, isLink: isLink(site.settings), emptyFolders };
  requireMergeable(workspace, file, ["hooks"], "object");
  return file;
}

export function readOrRefuse(workspace: Workspace, path: string): string | undefined {
  try {
    return readExactly(path);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new Refusal(`${shown(workspace, path)} ${error.message}, so nothing was changed.`);
  }
}

/** Where the two sides of a merge differ only in what hookkit writes anyway, either will do. */
function ourSide(site: Site, text: string, ownRules: string[]): string {
  const sides = conflictSides(text).map(parseJson);
  if (sides.length < 2 || sides.some(({ error }) => error)) return text;
  const { denyList = [] } = site.agent.entries;

  const [ours, theirs] = sides.map((document) => {
    const isOwn = (handler: Handler): boolean =>
      isEntry(handler) || oldScriptOf(site, handler) !== undefined;
    const bare = removeHandlers(site, { document, undo: readUndo() }, isOwn);
    const rules = stringsIn(member(bare.document.root, ...denyList)?.value);
    const own = rules.filter((rule) => rule.includes(FOLDERS.project) || ownRules.includes(rule));
    return setDenyRules({ ...bare, undo: readUndo({ denyRules: { own } }) }, denyList, {}).document
      .root?.value;
  });
  return isDeepStrictEqual(ours, theirs) ? (sides[0]?.text ?? text) : text;
}

/** Two branches that each add an entry can merge cleanly, with its event listed twice. */
function withoutDoubledEvents(site: Site, document: JsonDocument): JsonDocument {
  const hooks = member(document.root, "hooks");
  const spare = hooks?.children.findLast(({ key = "", value }, _at, all) => {
    if (all.filter((other) => other.key === key).length < 2) return false;
    const { handlers } = sourceAt(site, parseJson(JSON.stringify({ hooks: { [key]: value } })));
    return handlers.length > 0 && handlers.every(isEntry);
  });
  return hooks && spare ? withoutDoubledEvents(site, detach(document, hooks, spare)) : document;
}

/** Refuses a file in which the way down these keys is broken, doubled or of the wrong shape. */
export function requireMergeable(
  workspace: Workspace,
  { site, document }: SettingsFile,
  keys: string[],
  last: "object" | "list",
): void {
  const fail = (offset: number, why: string): never =>
    refuseAt(workspace, site.settings, document.text, offset, why);
  if (document.error) fail(document.error.offset, `not valid JSON (${document.error.message})`);
  let node: Node | undefined = document.root;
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

export function refuseAt(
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

export function openDraft({ document, text, emptyFolders }: SettingsFile, undo: Undo): Draft {
  const blankFile = document.root ? undo.blankFile : text !== undefined;
  const folders = [...new Set([...undo.emptyFolders, ...emptyFolders])];
  return { document, undo: { ...undo, blankFile, emptyFolders: folders } };
}

/** Writes the draft, or deletes a file that was only there for hookkit, with the folders made for it. */
export function settingsChange(
  workspace: Workspace,
  file: SettingsFile,
  { document, undo }: Draft,
): Partial<Plan> {
  const { site, text: before } = file;
  if (document.text === (before ?? "")) return {};
  const madeByHookkit = document.text.trim() === "" && !undo.blankFile;
  // Someone has put a link in its place since, and that is theirs to keep.
  const after = !madeByHookkit ? document.text : file.isLink ? "{}\n" : undefined;
  const change: FileChange = { path: site.settings, role: "settings", before, after };
  const made = ["hooks", "."].filter((name) => !undo.emptyFolders.includes(name));
  return joinPlans([
    { files: [change], warnings: trustWarnings(workspace, file, document) },
    planExclude(workspace, site, change),
    { prune: after === undefined ? made.map((name) => join(site.base, name)) : [] },
  ]);
}

/**
 * Names the hooks that a change costs their trust, in an agent that asks for it hook by hook.
 * Trust is tied to a hook's text and position, so one that only moves up loses it too.
 */
function trustWarnings(
  workspace: Workspace,
  { site, document }: SettingsFile,
  changed: JsonDocument,
): string[] {
  const { review } = site.agent;
  if (!review) return [];
  const [before, after] = [sourceAt(site, document).handlers, sourceAt(site, changed).handlers];
  const nameOf = (handler: Handler): string =>
    `${isEntry(handler) || oldScriptOf(site, handler) ? "hookkit" : describeHandler(handler)} (${handler.event})`;
  const keyOf = (handler: Handler): string =>
    JSON.stringify([review.keyOf(handler), handler.matcher, handler.fields]);
  const [known, unchanged] = [new Set(before.map(nameOf)), new Set(before.map(keyOf))];
  const names = after
    .filter((handler) => known.has(nameOf(handler)) && !unchanged.has(keyOf(handler)))
    .map(nameOf);
  if (names.length === 0) return [];
  const [hooks, them] = names.length === 1 ? ["A hook", "it"] : [`${names.length} hooks`, "them"];
  return [
    `${hooks} in ${shown(workspace, site.settings)} changed or moved, and will not run until you ` +
      `trust ${them} again in ${review.place}: ${names.join(", ")}`,
  ];
}
