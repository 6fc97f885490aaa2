import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { runHook } from "../../src/runtime/hook.ts";
import { logBash } from "./recipe.ts";
import { redact } from "./redact.ts";

runHook(logBash, ({ event, options, agentFolder, home, root }) => {
  if (!event.command) return undefined;
  const { text } = event.command;
  const line = JSON.stringify({
    time: new Date().toISOString(),
    session: event.session ?? null,
    cwd: event.cwd,
    cmd: options.redact ? redact(text) : text,
    ok: event.ok,
  });
  const chosen = options.file.replace(/^(?:~|\$HOME)(?=[\\/])/, () => home);
  const file = chosen ? resolve(root(), chosen) : join(agentFolder, "bash-log.jsonl");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // One write in append mode, so lines from parallel sessions never mix.
  appendFileSync(file, Buffer.from(`${line}\n`), { mode: 0o600 });
  return undefined;
});
