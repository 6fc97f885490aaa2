import { join } from "node:path";
import { findGitTree, kindOf } from "../src/base/index.ts";

export interface PackageManager {
  name: string;
  /** The command that installs the project's dependencies. */
  install: string;
  /** The command that adds a development dependency, before the package's name. */
  addDev: string;
}

/** The one that the project names or has a lock file of, else npm. */
export async function packageManagerOf(root: string): Promise<PackageManager> {
  const { detect } = await import("package-manager-detector/detect");
  const found = await detect({
    cwd: root,
    stopDir: findGitTree(root)?.root ?? root,
    strategies: ["packageManager-field", "lockfile", "devEngines-field"],
  });
  const name = found?.name ?? "npm";
  // pnpm refuses to add to a workspace's root without -w.
  const atRoot = name === "pnpm" && kindOf(join(root, "pnpm-workspace.yaml")) ? " -w" : "";
  const addDev = name === "npm" ? "npm install --save-dev" : `${name} add -D${atRoot}`;
  return { name, install: `${name} install`, addDev };
}
