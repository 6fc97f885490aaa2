import type { Effect } from "./effect.ts";

const HEADER = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)$/;

/** What one of Codex's `apply_patch` texts does to the files it names. */
export function patchEffects(patch: string): Effect[] {
  const effects: Effect[] = [];
  for (const line of patch.split("\n")) {
    // Codex accepts indented headers, trailing spaces and CRLF.
    const [, verb, path] = HEADER.exec(line.trim()) ?? [];
    if (path === undefined) continue;
    const previous = effects.at(-1);
    if (verb === "Move to" && previous) previous.action = "move";
    effects.push({ action: verb === "Delete File" ? "delete" : "write", path: path.trim() });
  }
  return effects;
}

/** The same for a unified diff. */
export function diffEffects(diff: string): Effect[] {
  const paths = diff.match(/(?<=^(?:--- a|\+\+\+ b)\/)\S+/gm) ?? [];
  return paths.map((path) => ({ action: "write", path }));
}
