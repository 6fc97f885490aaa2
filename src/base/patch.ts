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

/** The text that such a patch leaves in one of its files, indentation aside. Nothing if it does not plainly apply. */
export function patchedText(patch: string, path: string, before: string): string | undefined {
  const lines = patch.split(/\r?\n/);
  const headers = lines.map((line) => HEADER.exec(line.trim()));
  const starts = headers.flatMap((header, at) => (header?.[2]?.trim() === path ? at : []));
  const [start] = starts;
  if (start === undefined || starts.length > 1) return undefined;

  const rest = lines.slice(start + 1);
  const end = rest.findIndex((line) => line.trim().startsWith("*** "));
  const body = end < 0 ? rest : rest.slice(0, end);
  const verb = headers[start]?.[1];
  if (verb === "Add File") return body.map((line) => `${line.slice(1)}\n`).join("");
  return verb === "Update File" ? applyHunks(body, before) : undefined;
}

function applyHunks(body: string[], before: string): string | undefined {
  // Lines match whatever their indentation, so the search is in the text without it.
  const bare = (lines: string[]): string => `\n${lines.map((line) => line.trim()).join("\n")}\n`;
  const side = (hunk: string[], without: string): string[] =>
    hunk.filter((line) => !line.startsWith(without)).map((line) => line.slice(1));
  let text = bare(before.split("\n"));
  let from = 0;
  for (const part of `\n${body.join("\n")}`.split("\n@@").filter(Boolean)) {
    const [anchor = "", ...hunk] = part.split("\n");
    if (anchor.trim()) from = text.indexOf(bare([anchor]), from);
    const [old, fresh] = [side(hunk, "+"), side(hunk, "-")];
    if (from < 0) return undefined;
    if (old.length === 0) text += bare(fresh).slice(1);
    else {
      from = text.indexOf(bare(old), from);
      if (from < 0) return undefined;
      text = text.slice(0, from) + bare(fresh) + text.slice(from + bare(old).length);
      from += bare(fresh).length - 1;
    }
  }
  return text.slice(1);
}

/** What a unified diff does to the files it names. */
export function diffEffects(diff: string): Effect[] {
  const paths = diff.match(/(?<=^(?:--- a|\+\+\+ b)\/)\S+/gm) ?? [];
  return paths.map((path) => ({ action: "write", path }));
}
