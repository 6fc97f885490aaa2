import { excerpt, plural } from "../../base/text.ts";
import { ago } from "../../base/time.ts";
import { hashAt } from "../../saves/copies.ts";
import { describeItems, type Save, type SavedItem } from "../../saves/store.ts";
import type { FileVersion } from "../../saves/versions.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import {
  commandName,
  doneLine,
  paint,
  print,
  printError,
  printJson,
  safe,
  wrap,
} from "../output.ts";

const MAX_LISTED = 5;

export interface Restored {
  item: SavedItem;
  status: "restored" | "in-place" | "failed";
  /** The branch or the tag that it is on now. */
  as?: string | undefined;
  reason?: string;
}

export interface Restoration {
  save: Save;
  results: Restored[];
  /** The save of what was overwritten. */
  backup: Save | undefined;
}

function itemAsJson(item: SavedItem): object {
  const { kind, copy } = item;
  if ("path" in item) return { kind, path: item.path, copy };
  return { kind, name: item.name, commit: item.commit, copy };
}

function saveAsJson({ id, time, kind, command, project, folder, bytes, items }: Save): object {
  return { id, time, kind, command, project, folder, bytes, items: items.map(itemAsJson) };
}

function itemText(workspace: Workspace, item: SavedItem): string {
  switch (item.kind) {
    case "file":
      return shown(workspace, item.path);
    case "staged":
      return `the staged version of ${shown(workspace, item.path)}`;
    case "stash":
      return `the stash "${item.name}"`;
    case "commits":
      return `the commits of ${item.name} up to ${item.commit.slice(0, 7)}`;
    default:
      return `the ${item.kind} ${item.name} at ${item.commit.slice(0, 7)}`;
  }
}

export function printSaves(
  workspace: Workspace,
  saves: Save[],
  flags: Flags,
  whole: boolean,
): void {
  if (flags.json) printJson({ saves: saves.map(saveAsJson) });
  else if (saves.length === 0) print("protect-work has saved nothing in this project.");
  else for (const save of saves) print(...saveLines(workspace, save, whole));
}

function saveLines(workspace: Workspace, save: Save, whole: boolean): string[] {
  const { id, time, command, items, folder } = save;
  const listed = whole ? items : items.slice(0, MAX_LISTED);
  const rest = items.length - listed.length;
  return [
    `${paint.bold(id)}  ${paint.dim(ago(time))}  ${safe(whole ? command : excerpt(command, 60))}`,
    ...listed.map((item) => `  ${safe(itemText(workspace, item))}`),
    ...(rest > 0 ? [paint.dim(`  and ${rest} more: ${commandName()} undo ${id} --list`)] : []),
    ...(whole ? [paint.dim(`  The copies are in ${safe(folder)}`)] : []),
  ];
}

export function printVersions(
  workspace: Workspace,
  versions: FileVersion[],
  flags: Flags & { forget?: boolean },
): void {
  const { json, forget, dryRun = false } = flags;
  const listed = versions.map(({ path, time, size: bytes, copy }) => ({ path, time, bytes, copy }));
  if (json) printJson({ ...(forget && { dryRun }), versions: listed });
  else if (forget)
    print(
      doneLine(
        `${dryRun ? "Would delete" : "Deleted"} ${plural(versions.length, "saved version")}`,
      ),
    );
  else {
    for (const { path, time, size, hash, copy } of versions) {
      const facts = [
        ago(time),
        plural(size, "byte"),
        ...(hash === hashAt(path) ? ["as it is now"] : []),
      ];
      print(`${safe(shown(workspace, path))}  ${paint.dim(facts.join(", "))}`, `  ${safe(copy)}`);
    }
  }
}

export function printForgotten(save: Save, flags: Flags): void {
  const { json, dryRun = false } = flags;
  const what = `the save ${save.id}, which held ${safe(describeItems(save.items))}`;
  if (json) printJson({ dryRun, forgotten: saveAsJson(save) });
  else print(doneLine(`${dryRun ? "Would delete" : "Deleted"} ${what}`));
}

export function printRestored(workspace: Workspace, done: Restoration, flags: Flags): void {
  const { save, results, backup } = done;
  const { json, dryRun = false } = flags;
  if (json) {
    const outcomes = results.map(({ item, ...outcome }) => ({ ...itemAsJson(item), ...outcome }));
    printJson({ dryRun, save: saveAsJson(save), results: outcomes, undo: backup?.id ?? null });
    return;
  }
  const origin = safe(
    `${save.id}, saved ${ago(save.time)}${save.command && ` before: ${excerpt(save.command, 60)}`}`,
  );
  const restored = results.filter(({ status }) => status === "restored");
  if (restored.length > 0) {
    print(doneLine(`${dryRun ? "Would restore" : "Restored"} ${origin}`));
  } else if (results.every(({ status }) => status === "in-place")) {
    print(wrap(`Nothing to restore: all is in place from ${origin}`, 2));
  }
  for (const { item, as } of restored) {
    const isRenamed = as && "name" in item && (item.kind === "commits" || as !== item.name);
    const asFile = as && "path" in item ? `, as ${shown(workspace, as)}` : "";
    const where = isRenamed ? `, as the ${item.kind === "tag" ? "tag" : "branch"} ${as}` : asFile;
    print(`  ${safe(itemText(workspace, item) + where)}`);
  }
  if (restored.some(({ as }) => as && /\.restored[^/]*$/.test(as))) {
    print(
      "  Where a file has changed since or is in use, it stays as it is, with the saved one beside it.",
    );
  }
  if (backup)
    print(`  What this overwrote is saved. To go back: ${commandName()} undo ${backup.id}`);
  for (const { item, reason } of results.filter(({ status }) => status === "failed")) {
    const where = `Its copy is ${save.folder}/${item.copy}`;
    printError(`Could not restore ${itemText(workspace, item)}: ${reason}. ${where}`);
  }
}
