import { compare, validateStrict } from "compare-versions";
import { sha256 } from "../base/sha256.ts";

// A script, and the front, is a shebang, a header line, and a body whose hash the header holds.

const OPENINGS = { node: "#!/usr/bin/env node\n//", sh: "#!/bin/sh\n#" };
const HEADER = /^#![^\n]*\n(\/\/|#) hookkit (\S+) (\d\S*) sha256:[\da-f]+\n/;

export function withLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}

export function stamp(
  name: string,
  version: string,
  body: string,
  language: keyof typeof OPENINGS = "node",
): string {
  const hash = sha256(body).slice(0, 32);
  return `${OPENINGS[language]} hookkit ${name} ${version} sha256:${hash}\n${body}`;
}

/** What a script's header says, and whether the script is still as it was stamped. */
export function readHeader(script: string): { version: string; intact: boolean } | undefined {
  const text = withLf(script);
  const [header, comment, name = "", version] = HEADER.exec(text) ?? [];
  if (!header || !version || !validateStrict(version)) return undefined;
  const stamped = stamp(name, version, text.slice(header.length), comment === "#" ? "sh" : "node");
  return { version, intact: stamped === text };
}

export function isNewer(version: string, than: string): boolean {
  return compare(version, than, ">");
}
