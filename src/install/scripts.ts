import { join } from "node:path";
import { type Folder, FRONT, textOf } from "./folder.ts";
import { filesLoadedBy, libFileName } from "./lib-files.ts";
import { VERSION } from "./package-files.ts";
import { isNewer, readHeader, withLf } from "./script-header.ts";

/** From the worst to the best. A script is in the worst state of any file that it needs. */
const STATES = ["conflicted", "edited", "script missing", "newer", "outdated", "current"] as const;
export type ScriptState = (typeof STATES)[number];

export interface FolderFile {
  /** Its path from the folder. */
  name: string;
  path: string;
  state: ScriptState;
  /** What its header says, if it has one. */
  version: string | undefined;
}

export interface InstalledScript extends FolderFile {
  exists: boolean;
  /** Itself, then every other file that it needs. */
  files: FolderFile[];
  /** The file that its state comes from. */
  worst: FolderFile;
}

/** The installed folder, and the package's own to compare it with. */
export interface Folders {
  folder: Folder;
  shipped: Folder;
}

const FIRST_WITH_LIB = "0.2.0";
const HASHED = /^(lib\/.+)-[\da-f]{8}$/;
const CONFLICT = /^(?:<{7}|>{7})(?: |\r?$)/m;

export function isLibFile(name: string): boolean {
  return HASHED.test(name);
}

/** The files that a script needs, itself last. */
export function filesFor(folder: Folder, name: string, withFront: boolean): string[] {
  const loaded = filesLoadedBy(name, (file) => textOf(folder, file));
  return [...loaded, ...(withFront ? [FRONT] : []), name];
}

export function inspectScript(folders: Folders, name: string, withFront: boolean): InstalledScript {
  const own = inspectFile(folders, name);
  const others = filesFor(folders.folder, name, withFront).slice(0, -1);
  const files = [own, ...others.map((file) => inspectFile(folders, file))];
  const worst = files.reduce((a, b) => (STATES.indexOf(b.state) < STATES.indexOf(a.state) ? b : a));
  return { ...own, state: worst.state, exists: folders.folder.files.has(name), files, worst };
}

// Every recipe asks about the same large files of lib/.
const inspected = new WeakMap<Folder, Map<string, FolderFile>>();

export function inspectFile(folders: Folders, name: string): FolderFile {
  const known = inspected.get(folders.folder) ?? new Map<string, FolderFile>();
  const file = known.get(name) ?? compareFile(folders, name);
  inspected.set(folders.folder, known.set(name, file));
  return file;
}

function compareFile({ folder, shipped }: Folders, name: string): FolderFile {
  const text = folder.files.get(name);
  const is = (state: ScriptState, version?: string): FolderFile => ({
    name,
    path: join(folder.path, name),
    state,
    version,
  });
  if (text === undefined) return is("script missing");
  if (text === null) return is("edited");

  const own = textOf(shipped, name);
  // Node reads CRLF line ends, and sh does not.
  if ((name === FRONT ? text : withLf(text)) === own) return is("current", VERSION);
  const header = readHeader(text);
  if (CONFLICT.test(text)) return is("conflicted", header?.version);
  const [, stem] = HASHED.exec(name) ?? [];
  if (stem)
    return is(own === undefined && libFileName(stem, text) === name ? "outdated" : "edited");
  if (!header?.intact) return is("edited", header?.version);
  return is(isNewer(header.version, VERSION) ? "newer" : "outdated", header.version);
}

/** Such a script stands alone, and takes only strict JSON and options that it knows. */
export function isFormat1({ version }: FolderFile): boolean {
  return version !== undefined && isNewer(FIRST_WITH_LIB, version);
}

/** The scripts that hookkit wrote here, those of recipes that this version lacks included. */
export function scriptsIn(folders: Folders): string[] {
  return [...folders.folder.files.keys()].filter(
    (name) => !/[./]/.test(name) && inspectFile(folders, name).version !== undefined,
  );
}
