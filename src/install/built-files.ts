import { join } from "node:path";
import { once, remembered } from "../base/collections.ts";
import { hasConflict } from "../base/conflict.ts";
import { VERSION } from "../base/version.ts";
import type { FileState, Folder, FolderFile } from "./folder.ts";
import { readFolder, textOf } from "./folder.ts";
import { packageFile } from "./package-files.ts";
import { isNewer, readHeader } from "./stamp.ts";

// How the built files in a folder compare with this version's.

let shipped: Folder | undefined;

/** The built files of this version, laid out as they are installed. */
export function shippedFolder(): Folder {
  shipped ??= readFolder(packageFile("dist/folder"));
  return shipped;
}

/** Gives the state of each built file in a folder. Every recipe asks about the same large ones. */
export const builtFilesIn = once((folder: Folder) => remembered((name) => inspect(folder, name)));

function inspect(folder: Folder, name: string): FolderFile {
  const [text, own] = [folder.files.get(name), textOf(shippedFolder(), name) ?? ""];
  const is = (state: FileState, version?: string): FolderFile => ({
    name,
    path: join(folder.path, name),
    state,
    version: version?.split("+")[0],
  });
  if (text === undefined) return is("script missing");
  if (text === null) return is("edited");
  if (text === own) return is("current", VERSION);
  const header = readHeader(text);
  const ours = readHeader(own || (textOf(shippedFolder(), "run") ?? ""));
  if (hasConflict(text)) return is("conflicted", header?.version);
  if (!header?.intact) return is("edited", header?.version);
  // Node reads CRLF line ends, and sh does not.
  if (header.body === ours?.body) {
    return is(name === "run" && text.includes("\r") ? "outdated" : "current", header.version);
  }
  const state = isNewer(header.version, ours?.version ?? VERSION) ? "newer" : "outdated";
  return is(state, header.version);
}
