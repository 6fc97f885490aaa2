import { join } from "node:path";
import {
  attempt,
  kindOf,
  type Obstacle,
  readText,
  realDisk,
  upward,
} from "../../src/runtime/index.ts";

export function hasPrettier(folder: string): boolean {
  return upward(folder).some((at) => kindOf(join(at, "node_modules/prettier/package.json")));
}

export function missingPrettier(root: string): Obstacle | undefined {
  if (hasPrettier(root)) return undefined;
  // In a monorepo it may belong to `web` or `packages/ui` alone.
  const below = (folder: string): string[] =>
    realDisk
      .list(folder)
      .filter(({ name, isFolder }) => isFolder && name !== "node_modules" && !name.startsWith("."))
      .map(({ name }) => join(folder, name));
  const children = below(root);
  const packages = [root, ...children, ...children.flatMap(below)].filter(
    (folder) => kindOf(join(folder, "package.json")) === "file",
  );
  if (packages.some(hasPrettier)) return undefined;
  const isDeclared = packages.some((folder) =>
    /"prettier"\s*:\s*"(?:[\d^~>=*]|latest|catalog:)/.test(
      attempt(() => readText(join(folder, "package.json"))) ?? "",
    ),
  );
  return isDeclared
    ? {
        problem: "Prettier is not installed",
        fix: "Install the project's dependencies.",
        passing: true,
      }
    : {
        problem: "this project has no Prettier",
        fix: "Install it: npm install --save-dev prettier",
      };
}
