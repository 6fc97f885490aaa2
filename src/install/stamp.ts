import { compare, validateStrict } from "compare-versions";
import { sha256 } from "../base/sha256.ts";
import { withLf } from "../base/text.ts";

// A built file is a shebang, a header line, and a body whose hash the header holds.

const OPENINGS = { node: "#!/usr/bin/env node\n//", sh: "#!/bin/sh\n#" };
const HEADER = /^#![^\n]*\n(\/\/|#) hookkit (\S+) (\d\S*) sha256:[\da-f]+\n/;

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
export function readHeader(
  script: string,
): { version: string; body: string; intact: boolean } | undefined {
  const text = withLf(script);
  const [header, comment, name = "", version] = HEADER.exec(text) ?? [];
  if (!header || !version || !validateStrict(version)) return undefined;
  const body = text.slice(header.length);
  return {
    version,
    body,
    intact: stamp(name, version, body, comment === "#" ? "sh" : "node") === text,
  };
}

/** A version may end in `+` and the time of its commit. A build with no time is not known to be earlier. */
export function isNewer(version: string, than: string): boolean {
  const [time, other] = [version, than].map((each) => Number(each.split("+")[1] ?? 0));
  return (
    compare(version, than, ">") ||
    (compare(version, than, "=") && Boolean(other) && Number(time) > Number(other))
  );
}

/** A script of format 1 knows nothing of pauses, or of HOOKKIT_OFF. */
export function isFormat1(version: string | undefined): boolean {
  return version?.startsWith("0.1.") ?? false;
}
