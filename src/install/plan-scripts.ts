import { join, relative } from "node:path";
import { forwardSlashes } from "../base/paths.ts";
import { Refusal } from "../base/refusal.ts";
import { shown } from "../settings/workspace.ts";
import { type Folder, FRONT, textOf } from "./folder.ts";
import { VERSION } from "./package-files.ts";
import type { FileChange } from "./plan.ts";
import { type FolderFile, filesFor, inspectFile, inspectScript, isLibFile } from "./scripts.ts";
import type { Snapshot } from "./snapshot.ts";

// Which scripts and files of lib/ to write, leave and delete.

export interface ScriptPlan {
  /** The files to copy from the package. What a script loads comes before it. */
  writes: string[];
  /** The script that is there stays, though it is not this version's. */
  isKept: boolean;
  warnings: string[];
}

export function planScript(
  snapshot: Snapshot,
  name: string,
  { isNew, withFront, force }: { isNew: boolean; withFront: boolean; force: boolean },
): ScriptPlan {
  const installed = inspectScript(snapshot, name, withFront);
  const shipped = filesFor(snapshot.shipped, name, withFront).map((file) =>
    inspectFile(snapshot, file),
  );
  const isSpared = ({ state }: FolderFile): boolean =>
    !force && (state === "edited" || state === "newer");
  const spared = [...installed.files, ...shipped].filter(isSpared);

  const edited = spared.find(({ state }) => state === "edited");
  // An entry would switch on code that nobody here has vouched for.
  if (edited && isNew) {
    throw new Refusal(
      `${shown(snapshot.workspace, edited.path)} is there already, and is not as hookkit wrote ` +
        "it. --force overwrites it.",
    );
  }
  // The front works with scripts of any version. Any other file that stays keeps its script too.
  const isUsable = installed.exists && installed.files[0]?.state !== "conflicted";
  const isKept = isUsable && spared.some((file) => file.name !== FRONT);
  const candidates = isKept
    ? installed.files.filter((file) => file.name !== name && snapshot.shipped.files.has(file.name))
    : shipped;
  const writes = candidates.filter((file) => file.state !== "current" && !isSpared(file));
  const remarkable = [...spared, ...writes.filter(({ state }) => state === "conflicted")];
  return {
    writes: writes.map((file) => file.name),
    isKept,
    warnings: remarkable.map((file) => remarkOn(shown(snapshot.workspace, file.path), file)),
  };
}

function remarkOn(path: string, { state, version }: FolderFile): string {
  if (state === "conflicted") return `${path} had a merge conflict. It is now this version's file.`;
  return state === "edited"
    ? `Left ${path} as it is: it was edited. --force overwrites it.`
    : `Left ${path} as it is: it is from hookkit ${version}, and this is ${VERSION}. --force downgrades it.`;
}

/** Writes or, with no text, deletes a script or a file of lib/. */
export function codeChange(folder: Folder, name: string, after: string | undefined): FileChange {
  const before = folder.files.has(name) ? (textOf(folder, name) ?? "") : undefined;
  const executable = after?.startsWith("#!") ?? false;
  return { path: join(folder.path, name), role: "script", before, after, executable };
}

/** Deletes the files of lib/ that nothing in the folder names after these changes. */
export function dropUnusedLib(
  snapshot: Snapshot,
  changes: FileChange[],
  { keepFront, force }: { keepFront: boolean; force: boolean },
): FileChange[] {
  const { folder, linkedOut, borrowed } = snapshot;
  if (folder.sharesLib || borrowed) return [];
  const after = folderAfter(folder, changes);
  const scripts = [...after.files.keys()].filter((name) => !name.includes("/"));
  // A script that cannot be read may need any of them.
  if (scripts.some((name) => !name.includes(".") && after.files.get(name) === null)) return [];

  const needed = new Set(scripts.flatMap((name) => filesFor(after, name, false)));
  return [...folder.files.keys()]
    .filter((name) => (name === FRONT ? !keepFront : isLibFile(name) && !needed.has(name)))
    .filter((name) => (force && !linkedOut) || inspectFile(snapshot, name).state !== "edited")
    .map((name) => codeChange(folder, name, undefined));
}

function folderAfter(folder: Folder, changes: FileChange[]): Folder {
  const files = new Map(folder.files);
  for (const { path, after } of changes) {
    const name = forwardSlashes(relative(folder.path, path));
    if (after === undefined) files.delete(name);
    else files.set(name, after);
  }
  return { ...folder, files };
}
