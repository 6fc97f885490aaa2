import { dirname, join, relative, resolve } from "node:path";
import type { Site } from "../agents/sites.ts";
import { attempt } from "../base/errors.ts";
import { kindOf, realDisk } from "../base/files.ts";
import { git } from "../base/git.ts";
import type { GitTree } from "../base/git-tree.ts";
import { forwardSlashes } from "../base/paths.ts";
import { readExactly } from "../base/read-file.ts";
import { realPath } from "../base/real-path.ts";
import { trustedEnv } from "../settings/environment.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { FileChange, Plan } from "./plan/plan.ts";

/** The paths among these that git ignores. A tracked file never counts as ignored. */
export function ignoredByGit(workspace: Workspace, paths: string[]): string[] {
  if (!workspace.git || paths.length === 0) return [];
  const names = paths.map((path) => forwardSlashes(relative(workspace.project, path)));
  const listed = git(
    workspace.project,
    ["check-ignore", "-z", "--stdin"],
    trustedEnv(workspace),
    names.join("\0"),
  );
  const ignored = new Set(listed?.split("\0"));
  return paths.filter((_, index) => ignored.has(names[index] ?? ""));
}

/** `.gitignore:3: .agents/`, if a rule makes git ignore this path from the project's root. */
export function ignoringRule(workspace: Workspace, path: string): string | undefined {
  const args = ["check-ignore", "-z", "--verbose", "--stdin"];
  const listed = workspace.git && git(workspace.project, args, trustedEnv(workspace), path);
  const [file, line, pattern] = listed?.split("\0") ?? [];
  return pattern && !pattern.startsWith("!") ? `${file}:${line}: ${pattern}` : undefined;
}

/**
 * Keeps a local settings file that hookkit creates out of `git status`, and undoes that when the
 * file goes. The line is in the repository's own exclude list, which is not shared.
 */
export function planExclude(workspace: Workspace, site: Site, change: FileChange): Partial<Plan> {
  if (site.scope !== "local" || !workspace.git) return {};
  const path = join(workspace.git.commonDir, "info", "exclude");
  const name = forwardSlashes(relative(workspace.git.root, site.settings));
  const lines = `# Added by hookkit\n/${name.replace(/[*?[\\]/g, "\\$&")}\n`;
  const before = attempt(() => readExactly(path));

  if (change.before === undefined && ignoredByGit(workspace, [site.settings]).length === 0) {
    // At the top, so that it comes out again exactly, however the file ends.
    return { files: [{ path, role: "settings", before, after: lines + (before ?? "") }] };
  }
  if (change.after !== undefined || !before?.includes(lines)) return {};
  if (otherCheckouts(workspace.git).some((root) => kindOf(join(root, name)))) return {};
  const after = before.replace(lines, "") || undefined;
  return { files: [{ path, role: "settings", before, after }], prune: [dirname(path)] };
}

/** The repository's other work trees, which share its exclude list. */
function otherCheckouts({ root, main, commonDir }: GitTree): string[] {
  const records = join(commonDir, "worktrees");
  const linked = realDisk.list(records).flatMap(({ name }) => {
    const dotGit = attempt(() => readExactly(join(records, name, "gitdir")));
    return dotGit ? realPath(resolve(records, name, dotGit.trim(), "..")) : [];
  });
  return [main ?? root, ...linked].filter((other) => other !== root);
}
