import { posix } from "node:path";
import { expect, test } from "vitest";
import { readable } from "../../src/base/marks.ts";
import { analyse } from "../../src/shell/index.ts";

/** A start in /app whose disk holds these paths. One that ends in a slash is an empty folder. */
export function startWith(paths = [], cwd = "/app") {
  const folders = new Map([[cwd, new Map()]]);
  for (const path of paths) {
    const names = path.split("/");
    let folder = cwd;
    names.forEach((name, index) => {
      if (name === "") return;
      const isFolder = index < names.length - 1;
      folders.get(folder).set(name, { name, isFolder });
      folder = `${folder}/${name}`;
      if (isFolder && !folders.has(folder)) folders.set(folder, new Map());
    });
  }
  const clean = (path) => posix.normalize(path).replace(/\/$/, "");
  const list = (folder) => [...(folders.get(clean(folder))?.values() ?? [])];
  const kind = (path) => {
    if (folders.has(clean(path))) return "folder";
    return folders.get(posix.dirname(clean(path)))?.has(posix.basename(path)) ? "file" : undefined;
  };
  return { cwd, env: { HOME: "/home/dev" }, disk: { list, kind } };
}

export function analysed(command, paths, dialect) {
  return analyse(command, startWith(paths), dialect);
}

/** A path as a test spells it: from /app, with … for what is unknown. */
export function short(path) {
  return posix.normalize(readable(path)).replace(/^\/app\/(?=.)/, "");
}

/** Changes as `delete src (all)`, each once. */
export function described(changes) {
  const describe = ({ action, path, reach }) =>
    `${action} ${short(path)}${reach ? ` (${reach})` : ""}`;
  return [...new Set(changes.map(describe))];
}

/** A test for each row: a command, then each change that it makes. */
export function changesTable(rows, paths = [], dialect = "posix") {
  for (const [command, ...changes] of rows) {
    test(command, () => {
      expect(described(analysed(command, paths, dialect).changes)).toEqual(changes);
    });
  }
}
