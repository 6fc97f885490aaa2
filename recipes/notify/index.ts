import { spawnSync } from "node:child_process";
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
import { excerpt } from "../../src/base/index.ts";
import { desktopLaunch, type Notifier, terminalSequence } from "./channels.ts";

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
  on: ({ onStop }) => ({ waiting: true, stop: onStop }),
  advice: (platform) =>
    platform === "darwin"
      ? "macOS shows nothing until you allow Script Editor in System Settings > Notifications."
      : undefined,
  // A reminder follows an early wait, unless the user answers at once.
  waiting: (wait, context) => (wait.early ? undefined : show(wait, context, context.options)),
  stop(stop, context) {
    const { options, wire } = context;
    // Another recipe may yet send the agent back to work.
    return options.onStop || !wire.tellsIdle
      ? { act: () => show(stop, context, options) }
      : undefined;
  },
});

function show(
  { message, session = "" }: Waiting | Stop,
  context: Context,
  options: { sound: boolean },
): RecipeAnswer | undefined {
  const { wire, env } = context;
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
