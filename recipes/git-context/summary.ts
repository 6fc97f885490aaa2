import { excerpt } from "../../src/base/index.ts";

export interface GitFacts {
  /** From `git status --porcelain=v2 --branch -z`. */
  status: string;
  /** One commit a line. */
  log: string;
  operation: string | undefined;
}

// Some agents swap context over about 10,000 characters for a file. With the headings this stays under 8,000.
const FILES_ROOM = 4500;
const COMMITS_ROOM = 2400;
const FIELDS_BEFORE_PATH: Record<string, number> = { "1": 8, "2": 9, u: 10, "?": 1 };

export function summarise({ status, log, operation }: GitFacts, maxFiles: number): string {
  const { headers, files } = parseStatus(status);
  const shown = fitting(files.slice(0, maxFiles), FILES_ROOM);
  const more = files.length - shown.length;
  const commits = fitting(log.split("\n").filter(Boolean), COMMITS_ROOM);
  return [
    position(headers),
    ...(operation ? [`A ${operation} is in progress.`] : []),
    files.length > 0 ? "Uncommitted changes:" : "No uncommitted changes.",
    ...shown,
    ...(more > 0 ? [`  … and ${more} more`] : []),
    ...(commits.length > 0 ? ["Recent commits:", ...commits] : []),
  ].join("\n");
}

function parseStatus(status: string): { headers: Map<string, string>; files: string[] } {
  const headers = new Map<string, string>();
  const files: string[] = [];
  const records = status.split("\0");
  for (let at = 0; at < records.length; at += 1) {
    const fields = (records[at] ?? "").split(" ");
    const [kind = "", second = ""] = fields;
    if (kind === "#") headers.set(second, excerpt(fields.slice(2).join(" "), 200));
    const skip = FIELDS_BEFORE_PATH[kind];
    if (skip === undefined) continue;
    const from = kind === "2" ? `${records[++at]} -> ` : "";
    // Porcelain v2 writes `.M` where the short status that models know has ` M`.
    const code = kind === "?" ? "??" : second.replace(".", " ");
    files.push(`${code} ${from}${fields.slice(skip).join(" ")}`);
  }
  return { headers, files };
}

function position(headers: Map<string, string>): string {
  const [branch, commit = ""] = [headers.get("branch.head"), headers.get("branch.oid")];
  if (branch === "(detached)") return `Detached HEAD at ${commit.slice(0, 12)}`;
  if (commit === "(initial)") return `Branch: ${branch} (no commits yet)`;
  const [ahead, behind] = headers.get("branch.ab")?.match(/\d+/g) ?? [];
  const upstream = headers.get("branch.upstream");
  return `Branch: ${branch}${ahead ? ` (ahead ${ahead}, behind ${behind} of ${upstream})` : ""}`;
}

function fitting(lines: string[], room: number): string[] {
  let left = room;
  return lines
    .slice(0, room)
    .map(
      (line) =>
        `  ${line.replace(/(?<=^.{200}).+/su, "…").replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, " ")}`,
    )
    .filter((line) => {
      left -= line.length + 1;
      return left >= 0;
    });
}
