import { isAbsolute, join, resolve } from "node:path";
import { attempt } from "../../base/errors.ts";
import { kindOf, realDisk } from "../../base/files.ts";
import { forwardSlashes } from "../../base/paths.ts";

// A hook gets a path as the model wrote it. The client corrects it afterwards, as these do.

// The client looks in 50 folders that git does not ignore. Ignored ones count here, so this is more.
const MAX_FOLDERS = 500;
const NEVER_SEARCHED = [".git", "node_modules"];

/** Without the `@` by which prompts mention a file, unless a name really starts with one. */
function withoutMention(written: string, cwd: string): string {
  const path = written.replaceAll("\0", "");
  if (!/^@./s.test(path) || kindOf(resolve(cwd, path))) return path;
  const [first = ""] = path.split(/[\\/]/);
  return first !== "@" && kindOf(resolve(cwd, first)) ? path : path.replace(/^@[\\/]*/, "");
}

/** The file that a tool opens for this path. */
export function pathMeant(written: string, cwd: string): string {
  const path = resolve(cwd, withoutMention(written, cwd));
  return attempt(() => decodeURIComponent(path)) ?? path;
}

/** The files that `replace` may edit. For a path that is not there, it takes one that ends the same. */
export function pathsReplaced(written: string, cwd: string): string[] {
  const direct = pathMeant(written, cwd);
  const tail = forwardSlashes(withoutMention(written, cwd));
  if (kindOf(direct) || isAbsolute(written)) return [direct];

  const name = tail.split("/").pop();
  const [folders, found]: [string[], string[]] = [[cwd], []];
  for (let at = 0; at < folders.length && at < MAX_FOLDERS; at += 1) {
    const folder = folders[at] ?? cwd;
    for (const entry of realDisk.list(folder)) {
      const path = join(folder, entry.name);
      if (entry.isFolder && !NEVER_SEARCHED.includes(entry.name)) folders.push(path);
      else if (entry.name === name && forwardSlashes(path).endsWith(tail)) found.push(path);
    }
  }
  return found.length > 0 ? found : [direct];
}
