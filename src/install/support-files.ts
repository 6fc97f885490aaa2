import { join } from "node:path";
import type { Site } from "../agents/sites.ts";
import { attempt } from "../base/errors.ts";
import { KEEP_FOLDER } from "../run/keep-alive.ts";
import { type Folder, textOf } from "./folder.ts";
import type { FileChange } from "./plan.ts";
import { withLf } from "./script-header.ts";
import type { Snapshot } from "./snapshot.ts";

// The files that go beside the scripts.

/** The layout of the folder that this version writes. */
export const FORMAT = 2;
export const MANIFEST = "package.json";
const FORMAT_FILE = ".format";

const ATTRIBUTES = `# sh needs LF line ends, and cannot read a front with conflict markers in it.
* text=auto eol=lf
/lib/** linguist-generated -merge
`;

const KEEP_LIB = `# Many projects ignore every lib/ and vendor/. The scripts need these.
!/lib/
!/lib/vendor/
`;

function supportFiles({ scope }: Site): Record<string, string> {
  return {
    // Keeps the scripts CommonJS. With anything in it, some formatter would want other indents.
    [MANIFEST]: "{}\n",
    [FORMAT_FILE]: `${FORMAT}\n`,
    ".gitattributes": ATTRIBUTES,
    ".gitignore": scope === "local" ? "*\n" : KEEP_LIB,
    ".ignore": "*\n",
  };
}

export function formatOf(folder: Folder): number {
  return Number.parseInt(textOf(folder, FORMAT_FILE)?.trim() ?? "", 10) || 1;
}

/** Whether Node would choke on a package.json, or take the scripts below it for ES modules. */
export function stopsScripts(manifest: string): boolean {
  return (attempt(() => JSON.parse(manifest.trim()).type ?? "") ?? "module") === "module";
}

function change(folder: Folder, name: string, after: string | undefined): FileChange {
  return { path: join(folder.path, name), role: "support", before: textOf(folder, name), after };
}

/** Writes those that are missing, and a package.json that would stop the scripts. */
export function addSupport({ site, folder, linkedOut }: Snapshot): FileChange[] {
  // Behind a link out of the project, it may be a stranger's.
  const isBroken = (name: string): boolean =>
    name === MANIFEST && !linkedOut && stopsScripts(textOf(folder, name) ?? "");
  return Object.entries(supportFiles(site))
    .filter(([name]) => !folder.files.has(name) || isBroken(name))
    .map(([name, text]) => change(folder, name, text));
}

/** Deletes those that are as hookkit wrote them, and the file that a running hook leaves. */
export function removeSupport({ site, folder }: Snapshot): FileChange[] {
  const written: [name: string, text: string][] = [
    ...Object.entries(supportFiles(site)),
    [`${KEEP_FOLDER}/.gitignore`, "*\n"],
  ];
  return written
    .filter(([name, text]) => withLf(textOf(folder, name) ?? "") === text)
    .map(([name]) => change(folder, name, undefined));
}
