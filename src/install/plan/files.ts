import { basename, join } from "node:path";
import { RECIPES } from "../../../recipes/index.ts";
import { Refusal } from "../../base/errors.ts";
import { VERSION } from "../../base/version.ts";
import { shown } from "../../settings/workspace.ts";
import { builtFilesIn, shippedFolder } from "../built-files.ts";
import type { FolderFile } from "../folder.ts";
import { CORE_FILES, textOf } from "../folder.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Plan } from "./plan.ts";
import { fileChange } from "./plan.ts";
import { isAsWritten, stopsScripts, supportFiles } from "./support-files.ts";

// Which files of hookkit's folder to write, leave and delete.

/** The files that these built-in recipes need. Those that are edited or from a later build stay, unless forced. */
export function planWrites(snapshot: Snapshot, recipes: string[], force: boolean): Partial<Plan> {
  const { workspace, folder, scope, isForeign } = snapshot;
  const [runtime = "", ...rest] = CORE_FILES;
  const files = [runtime, ...recipes.map((name) => `recipes/${name}`), ...rest].map(
    builtFilesIn(folder),
  );
  const later = force ? undefined : files.find(({ state }) => state === "newer");
  const edited = force ? [] : files.filter(({ state }) => state === "edited");
  const fromLater =
    later &&
    `${shown(workspace, folder.path)} is from a later build of hookkit (${later.version}; this is ${VERSION})`;

  // An entry would switch on code that nobody here has vouched for.
  const isOn = ({ name }: FolderFile): boolean =>
    name.startsWith("recipes/")
      ? Object.hasOwn(snapshot.config?.recipes ?? {}, basename(name))
      : snapshot.config !== undefined;
  const stranger = edited.find((file) => !isOn(file));
  if (stranger) {
    throw new Refusal(
      `${shown(workspace, stranger.path)} is there already, and is not as hookkit wrote it. --force overwrites it.`,
    );
  }
  // One build's recipe may not fit another's runtime.
  if (later && files.some((file) => file.state === "script missing")) {
    throw new Refusal(
      `${fromLater}, so nothing was changed. Use that one, or downgrade with --force.`,
    );
  }

  const isStale = (file: FolderFile): boolean =>
    !later && file.state !== "current" && !edited.includes(file);
  const cannotRun = ({ name, state }: FolderFile): boolean =>
    state === "current" && snapshot.notExecutable.includes(name);
  const writes = files.flatMap((file) => {
    const from = isStale(file) ? shippedFolder() : cannotRun(file) ? folder : undefined;
    return from ? fileChange(folder, file.name, textOf(from, file.name)) : [];
  });

  const isBroken = (name: string): boolean =>
    name === "package.json" && !isForeign && stopsScripts(textOf(folder, name) ?? "");
  const support = Object.entries(supportFiles(scope))
    .filter(([name]) => !folder.files.has(name) || isBroken(name))
    .map(([name, text]) => fileChange(folder, name, text, "support"));
  return {
    files: [...support, ...writes],
    warnings: [
      ...(later ? [`Left the files as they are: ${fromLater}. --force downgrades them.`] : []),
      ...edited.map(
        ({ path }) =>
          `Left ${shown(workspace, path)} as it is: it was edited. --force overwrites it.`,
      ),
      ...files
        .filter((file) => file.state === "conflicted" && isStale(file))
        .map(
          ({ path }) =>
            `${shown(workspace, path)} had a merge conflict. It is now this version's file.`,
        ),
    ],
  };
}

/** Deletes the built files that no recipe needs. With `kept` undefined, the whole folder goes. */
export function planDeletes(
  snapshot: Snapshot,
  kept: string[] | undefined,
  force: boolean,
): Partial<Plan> {
  const { workspace, folder, scope, isForeign } = snapshot;
  const recipes = RECIPES.filter(({ name }) => !kept?.includes(name)).map(
    ({ name }) => `recipes/${name}`,
  );
  const files = [...recipes, ...(kept ? [] : [...CORE_FILES].reverse())]
    .filter((name) => folder.files.has(name))
    .map(builtFilesIn(folder));

  const spared = files.filter(({ state }) => state === "edited" && (!force || isForeign));
  const hasOthers =
    spared.length > 0 || [...folder.files.keys()].some((name) => name.endsWith(".mjs"));
  const support = Object.entries(kept || isForeign ? {} : supportFiles(scope))
    .filter(
      ([name, text]) =>
        isAsWritten(name, textOf(folder, name), text) && !(name === ".gitignore" && hasOthers),
    )
    .map(([name]) => fileChange(folder, name, undefined, "support"));
  return {
    files: [
      ...files
        .filter((file) => !spared.includes(file))
        .map(({ name }) => fileChange(folder, name, undefined)),
      ...support,
    ],
    prune: ["recipes", "presets", "."].map((name) => join(folder.path, name)),
    warnings: spared.map(
      ({ path }) =>
        `Left ${shown(workspace, path)}: it was edited. Run this again with --force to delete it.`,
    ),
  };
}
