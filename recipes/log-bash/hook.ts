import { appendFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Context, defineHook, type ShellCall } from "../../src/api.ts";
import { makeFolder } from "../../src/base/index.ts";
import { redact } from "../../src/secrets/index.ts";
import { logBash } from "./recipe.ts";
import { rotate } from "./rotate.ts";

export default defineHook(logBash, { before: log, after: log });

function log(call: ShellCall, context: Context<typeof logBash.options>): undefined {
  const { options, wire, home, root } = context;
  const line = JSON.stringify({
    time: new Date().toISOString(),
    session: call.session ?? null,
    cwd: call.cwd,
    cmd: options.redact ? redact(call.command) : call.command,
    ok: call.ok,
  }).replace(/[\p{Cc}\p{Bidi_Control}]/gu, asEscape);
  const chosen = options.file.replace(/^(?:~|\$HOME)(?=[\\/])/, () => home);
  const file = chosen ? resolve(root(), chosen) : join(wire.userFolder(context), "bash-log.jsonl");
  makeFolder(dirname(file));
  rotate(file);
  // One write in append mode, so lines from parallel sessions never mix.
  appendFileSync(file, Buffer.from(`${line}\n`), { mode: 0o600 });
}

/** JSON leaves some characters as they are that would control a terminal or reverse the line. */
function asEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
