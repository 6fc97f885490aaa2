import { renameSync, statSync } from "node:fs";
import { join, parse } from "node:path";
import { attempt, realPath } from "../../src/base/index.ts";

const MAX_BYTES = 10 * 2 ** 20;

/** Renames a full log, with the time in its new name. If that fails, the log just goes on growing. */
export function rotate(log: string): void {
  attempt(() => {
    if (statSync(log).size < MAX_BYTES) return;
    const file = realPath(log);
    const { dir, name, ext } = parse(file);
    const time = new Date().toISOString().replace(/[:.]/g, "");
    // Two sessions may both find it full. With its own pid, neither renames over the other's file.
    renameSync(file, join(dir, `${name}.${time}-${process.pid}${ext}`));
  });
}
