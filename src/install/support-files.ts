import { join } from "node:path";
import type { Site } from "../agents/sites.ts";
import { attempt } from "../base/errors.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { KEEP_FOLDER } from "../runtime/keep-alive.ts";
import { type Folder, textOf } from "./folder.ts";
import type { FileChange } from "./plan.ts";
import { withLf } from "./script-header.ts";
import type { Snapshot } from "./snapshot.ts";

// The files that go beside the scripts.

/** The layout of the folder that this version writes. */
export const FORMAT = 2;
export const MANIFEST = "package.json";

const FORMAT_1_MANIFEST = "{}\n";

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
    [MANIFEST]: manifestText({}),
    ".gitattributes": ATTRIBUTES,
    ".gitignore": scope === "local" ? "*\n" : KEEP_LIB,
    ".ignore": "*\n",
  };
}

/** It keeps the scripts CommonJS, whatever the project's own package.json says. */
function manifestText(rest: JsonObject): string {
  return `${JSON.stringify({ ...rest, type: "commonjs", hookkit: { format: FORMAT } }, null, 2)}\n`;
}

function manifestOf(folder: Folder): JsonObject {
  const json: unknown = attempt(() => JSON.parse(textOf(folder, MANIFEST)?.trim() ?? ""));
  return isObject(json) ? json : {};
}

export function formatOf(folder: Folder): number {
  const { hookkit } = manifestOf(folder);
  return isObject(hookkit) && typeof hookkit.format === "number" ? hookkit.format : 1;
}

function change(folder: Folder, name: string, after: string | undefined): FileChange {
  return { path: join(folder.path, name), role: "support", before: textOf(folder, name), after };
}

/** Writes those that are missing, and a manifest that is older or would stop the scripts. */
export function addSupport({ site, folder, linkedOut }: Snapshot): FileChange[] {
  const missing = Object.entries(supportFiles(site))
    .filter(([name]) => !folder.files.has(name))
    .map(([name, text]) => change(folder, name, text));

  const manifest = manifestOf(folder);
  const isRight = formatOf(folder) === FORMAT && manifest.type !== "module";
  // Behind a link out of the project, it may be a stranger's.
  const isOwn = linkedOut
    ? textOf(folder, MANIFEST) === FORMAT_1_MANIFEST
    : folder.files.has(MANIFEST);
  return isOwn && !isRight
    ? [change(folder, MANIFEST, manifestText(manifest)), ...missing]
    : missing;
}

/** Deletes those that are as hookkit wrote them, and the file that a running hook leaves. */
export function removeSupport({ site, folder }: Snapshot): FileChange[] {
  const written: [name: string, text: string][] = [
    ...Object.entries(supportFiles(site)),
    [MANIFEST, FORMAT_1_MANIFEST],
    [`${KEEP_FOLDER}/.gitignore`, "*\n"],
  ];
  return written
    .filter(([name, text]) => withLf(textOf(folder, name) ?? "") === text)
    .map(([name]) => change(folder, name, undefined));
}
