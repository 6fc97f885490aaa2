import { baseName } from "../../src/base/index.ts";
import { isLockFile } from "./lock-files.ts";

export interface PathRule {
  /** What kind of path it is, for the reason. */
  what: string;
  instead: string;
}

export const ENV_FILE: PathRule = {
  what: "a protected env file",
  instead: "Ask the user to make this change. New keys can go in .env.example.",
};
export const GIT_DATA: PathRule = {
  what: "which is git's own data",
  instead: "Use a git command if there is one for this, or ask the user.",
};
export const LOCK_FILE: PathRule = {
  what: "a protected lock file",
  instead: "Let the package manager change it, or ask the user.",
};
export const SETTINGS_FILE: PathRule = {
  what: "which can switch the hooks off",
  instead: "Change it with your edit tool, so that the change can be checked, or ask the user.",
};
export const USER_PATTERN: PathRule = {
  what: "a path that the user has protected",
  instead: "Ask the user to make this change.",
};

export const TEMPLATE_ENDINGS = ["example", "sample", "template", "dist"];

export function isTemplate(path: string): boolean {
  return TEMPLATE_ENDINGS.some((ending) => path.toLowerCase().endsWith(`.${ending}`));
}

export function isEnvFile(path: string): boolean {
  return /^\.env(?:\.|$)/i.test(baseName(path)) && !isTemplate(path);
}

/** The built-in rule that protects a path. Give it only the names that count, with forward slashes. */
export function builtInRule(path: string): PathRule | undefined {
  const names = path.toLowerCase().split("/");
  const name = names.at(-1) ?? "";
  if (names.includes(".git")) return GIT_DATA;
  if (isEnvFile(name)) return ENV_FILE;
  return isLockFile(name) ? LOCK_FILE : undefined;
}
