import { readFileSync } from "node:fs";
import { attempt } from "../../base/errors.ts";
import type { JsonObject } from "../../base/json.ts";
import { objectIn, parseObject } from "../../base/json.ts";
import { isAbsolute, programName } from "../../base/paths.ts";
import { isOnPath } from "../../base/programs.ts";
import { textIfAny } from "../payload.ts";
import type { Sandbox, SessionFacts } from "../wire.ts";

// Codex's payloads are the same with its sandbox on and off. Only the transcript tells.

/** Inside the sandbox Node cannot use a socket as its input or output, so these make pipes of them. */
const THROUGH_PIPES = 'exec < <(cat) > >(cat) 2> >(cat >&2); cd "$0" && exec "$@"';
const IN_FOLDER = 'cd "$0" && exec "$@"';
const MODES = ["read-only", "workspace-write"];

export function sandboxOf({ transcript, client, env, project }: SessionFacts): Sandbox | undefined {
  const [program = ""] = client;
  const isCodex = programName(program).startsWith("codex");
  const turn = lastTurn(transcript);
  const { type, ...limits } = objectIn(turn, "sandbox_policy");
  // With no transcript it has its default, unless something else is trying the hook.
  const mode = textIfAny(type) ?? (isCodex ? modeIn(client) : "");
  if (!MODES.includes(mode)) return undefined;

  const hasNetwork = limits.network_access === true;
  const codex = isCodex && isAbsolute(program) ? program : isOnPath("codex", env) && "codex";
  if (!codex || process.platform === "win32") return { hasNetwork };
  const settings = [
    `sandbox_mode="${mode}"`,
    ...Object.entries(mode === "read-only" ? {} : limits).map(
      ([key, value]) => `sandbox_workspace_write.${key}=${JSON.stringify(value)}`,
    ),
  ];
  // The folder in which it starts is the one that it may write to.
  const start = ["bash", "-c", THROUGH_PIPES, textIfAny(turn?.cwd) ?? project, codex, "sandbox"];
  return {
    hasNetwork,
    wrap: (argv, cwd) => [
      ...start,
      ...settings.flatMap((each) => ["-c", each]),
      "--",
      "/bin/sh",
      "-c",
      IN_FOLDER,
      cwd,
      ...argv,
    ],
  };
}

function lastTurn(transcript: string | undefined): JsonObject | undefined {
  const text = (transcript && attempt(() => readFileSync(transcript))) || Buffer.alloc(0);
  const at = text.lastIndexOf('"sandbox_policy":');
  const end = text.indexOf("\n", at);
  const line =
    at < 0
      ? undefined
      : parseObject(
          text.toString("utf8", text.lastIndexOf("\n", at) + 1, end < 0 ? undefined : end),
        );
  return line && objectIn(line, "payload");
}

function modeIn(client: string[]): string {
  const line = client.join(" ");
  if (/ --(?:yolo|dangerously-bypass-approvals)/.test(line)) return "";
  return / (?:-s|--sandbox)[ =](\S+)/.exec(line)?.[1] ?? "workspace-write";
}
