import { appendFileSync, renameSync, statSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import type { Context, ShellCall } from "../../src/api.ts";
import { defineRecipe } from "../../src/api.ts";
import { asEscape, attempt, makeFolder, realPath } from "../../src/base/index.ts";
import { redact } from "../../src/secrets/index.ts";

const MAX_BYTES = 10 * 2 ** 20;

/** Renames a full log, with the time in its new name. If that fails, the log just goes on growing. */
function rotate(log: string): void {
  attempt(() => {
    if (statSync(log).size < MAX_BYTES) return;
    const file = realPath(log);
    const { dir, name, ext } = parse(file);
    const time = new Date().toISOString().replace(/[:.]/g, "");
    // Two sessions may both find it full. With its own pid, neither renames over the other's file.
    renameSync(file, join(dir, `${name}.${time}-${process.pid}${ext}`));
  });
}

export default defineRecipe({
  name: "log-bash",
  summary: "Logs every shell command as a JSON line, with secrets hidden",
  scope: "user",
  options: {
    file: {
      type: "text",
      default: "",
      summary: "The log, if not bash-log.jsonl in the agent's user folder",
    },
    before: {
      type: "boolean",
      default: false,
      summary: "Log before the command runs, so blocked ones are logged too",
    },
    redact: { type: "boolean", default: true, summary: "Hide secrets before writing" },
  },
  on: ({ before }) => ({
    after: before ? [] : ["shell"],
    before: before ? ["shell"] : [],
    failuresToo: true,
  }),
  examples: { pass: [{ bash: "echo hello" }] },
  attempt: (call, context) => (logsEarly(context) ? log(call, context) : undefined),
  after: { shell: (call, context) => (logsEarly(context) ? undefined : log(call, context)) },
});

type LogContext = Pick<Context, "wire" | "home" | "env" | "root" | "secrets"> & {
  options: { file: string; before: boolean; redact: boolean };
};

function logsEarly({ options, wire }: LogContext): boolean {
  return options.before || wire.missesSlowCommands === true;
}

function log(call: ShellCall, context: LogContext): undefined {
  const { options, wire, home, root } = context;
  // JSON leaves some characters as they are that would control a terminal or reverse the line.
  const line = JSON.stringify({
    time: new Date().toISOString(),
    session: call.session ?? null,
    cwd: call.cwd,
    cmd: options.redact ? redact(context.secrets.hide(call.command)) : call.command,
    ok: call.ok,
  }).replace(/[\p{Cc}\p{Bidi_Control}]/gu, asEscape);
  const chosen = options.file.replace(/^(?:~|\$HOME)(?=[\\/])/, () => home);
  const file = chosen ? resolve(root, chosen) : join(wire.userFolder(context), "bash-log.jsonl");
  makeFolder(dirname(file));
  rotate(file);
  // One write in append mode, so lines from parallel sessions never mix.
  appendFileSync(file, Buffer.from(`${line}\n`), { mode: 0o600 });
}
