import { isOnWindows } from "./paths.ts";

/** The folders that patterns can start from, resolved and with forward slashes. */
export interface Bases {
  root: string;
  home: string;
  temp: string;
}

/** The path from a folder to something under it. Nothing for the folder itself. */
export function pathBelow(folder: string, path: string): string | undefined {
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  const start = path.slice(0, prefix.length);
  const caseMatters = process.platform === "linux" && !isOnWindows(folder);
  const same = caseMatters ? start === prefix : start.toLowerCase() === prefix.toLowerCase();
  return (same && path.slice(prefix.length)) || undefined;
}
