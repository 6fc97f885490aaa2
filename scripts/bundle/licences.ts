import { readdirSync, readFileSync } from "node:fs";

/** The name, version and licence text of each package that these bundled files come from. */
export function licenceNotices(files: string[]): string {
  const folders = files.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  return [...new Set(folders)].sort().map(noticeOf).join("\n\n");
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file
    ? readFileSync(`${folder}/${file}`, "utf8").replaceAll("\r\n", "\n").trim()
    : "";
  return `${name} ${version} (${license})\n\n${text}\n`;
}
