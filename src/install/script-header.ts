import { sha256 } from "../base/sha256.ts";

// An installed script is a shebang, a header line, and a body whose hash the header holds.

const HEADER = /^#![^\n]*\n\/\/ hookkit (\S+) (\d\S*) sha256:([\da-f]+)\n/;

export function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

export function stamp(name: string, version: string, body: string): string {
  return `#!/usr/bin/env node\n// hookkit ${name} ${version} sha256:${sha256(body).slice(0, 32)}\n${body}`;
}

/** What a script's header says, and whether the script is still as it was stamped. */
export function readHeader(script: string): { version: string; intact: boolean } | undefined {
  const text = withLf(script);
  const [header, name = "", version] = HEADER.exec(text) ?? [];
  if (!header || !version) return undefined;
  return { version, intact: stamp(name, version, text.slice(header.length)) === text };
}

/** Compares two semantic versions. A prerelease comes before its release. */
export function isNewer(version: string, than: string): boolean {
  const key = (text: string): string =>
    text.includes("-") ? text.replace("-", " a") : `${text} b`;
  return key(version).localeCompare(key(than), "en", { numeric: true }) > 0;
}
