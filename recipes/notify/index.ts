import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Context, RecipeAnswer, Stop, Waiting } from "../../src/api.ts";
import {
  defineRecipe,
  findClient,
  projectLabel,
  projectName,
  readSession,
  sessionFile,
  terminalLabel,
  tmuxPane,
} from "../../src/api.ts";
import type { Environment } from "../../src/base/index.ts";
import {
  attempt,
  excerpt,
  parseObject,
  privateFolder,
  readIfAble,
  sha256,
} from "../../src/base/index.ts";
import { desktopLaunch, type Notifier, terminalSequence } from "./channels.ts";

/** Prompts that follow each other this closely are answered by someone who is watching. */
const QUIET_MS = 10_000;

export default defineRecipe({
  name: "notify",
  summary: "Shows a notification that names the project that needs you",
  scope: "user",
  options: {
    onStop: {
      type: "boolean",
      default: false,
      summary: "Also notify when a turn ends (some agents always do)",
    },
    sound: { type: "boolean", default: true, summary: "Play a sound" },
  },

  on: () => ({ waiting: true, stop: true }),
  advice: (platform) =>
    platform === "darwin"
      ? "macOS shows nothing until you allow Script Editor in System Settings > Notifications."
      : undefined,
  // A reminder follows an early wait, unless the user answers at once.
  waiting: (wait, context) =>
    wait.early || (wait.idle && readNote(wait, context).isBusy)
      ? undefined
      : show(wait, context, context.options),
  stop(stop, context) {
    const { options, wire } = context;
    writeNote(stop, context, { isBusy: stop.busy });
    if (stop.busy) return undefined;
    // Another recipe may yet send the agent back to work.
    return options.onStop || !wire.tellsIdle
      ? { act: () => show(stop, context, options) }
      : undefined;
  },
});

/** What is remembered of a session. */
interface Note {
  /** The session's last turn left work running in the background. */
  isBusy?: boolean;
  /** What the last notification was about, and when it was shown. */
  topic?: string;
  time?: number;
}

function noteFile({ session }: Waiting | Stop, { temp }: Context): string {
  return join(privateFolder(temp), `notify-${sha256(session ?? "").slice(0, 16)}`);
}

function readNote(event: Waiting | Stop, context: Context): Note {
  return attempt(() => parseObject(readIfAble(noteFile(event, context)))) ?? {};
}

function writeNote(event: Waiting | Stop, context: Context, change: Note): void {
  const note = JSON.stringify({ ...readNote(event, context), ...change });
  if (!context.trial) attempt(() => writeFileSync(noteFile(event, context), note, { mode: 0o600 }));
}

function show(
  event: Waiting | Stop,
  context: Context,
  options: { sound: boolean },
): RecipeAnswer | undefined {
  const { wire, env } = context;
  const { message, session = "" } = event;
  const topic = sha256(event.kind === "stop" ? event.kind : (message ?? ""));
  const last = readNote(event, context);
  writeNote(event, context, { topic, time: Date.now() });
  if (last.topic === topic && Date.now() - (last.time ?? 0) < QUIET_MS) return undefined;
  const notice = {
    title: excerpt(titleOf(session, context), 120),
    body: excerpt(message ?? "", 240) || `${wire.title} is waiting for you`,
    sound: options.sound,
  };
  const launch = desktopLaunch(notice, process.platform, env);
  if (launch && succeeds(launch, env)) return undefined;
  return { terminal: terminalSequence(notice, env) };
}

/** In the words of `hookkit status`, which tell two sessions of one project apart. */
function titleOf(session: string, context: Context): string {
  const { wire, env, root } = context;
  const project = excerpt(projectLabel(projectName(root)), 80);
  const own = { client: findClient(context), pane: tmuxPane(env) };
  // A shared server's own terminal is not the session's. Only track-sessions can know that one.
  const known = own.client?.isShared ? readSession(sessionFile(context, wire.name, session)) : own;
  const terminal = { pane: known?.pane, tty: known?.client?.tty, session };
  return [wire.title, project, terminalLabel(terminal, env)].filter(Boolean).join(" · ");
}

function succeeds({ program, args, env }: Notifier, inherited: Environment): boolean {
  const { status } = spawnSync(program, args, {
    env: { ...inherited, ...env },
    stdio: "ignore",
    timeout: 5000,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  return status === 0;
}
