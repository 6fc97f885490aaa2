import { spawnSync } from "node:child_process";
import {
  type Answers,
  type Context,
  defineHook,
  findClient,
  projectLabel,
  projectName,
  type Stop,
  terminalLabel,
  tmuxPane,
  type Waiting,
} from "../../src/api.ts";
import { type Environment, excerpt } from "../../src/base/index.ts";
import { readSession, sessionFile } from "../track-sessions/session.ts";
import { desktopLaunch, type Notifier, terminalSequence } from "./channels.ts";
import { notify } from "./recipe.ts";

export default defineHook(notify, { waiting: show, stop: show });

function show(
  { message, session = "" }: Waiting | Stop,
  context: Context<typeof notify.options>,
): Answers["waiting"] | undefined {
  const { options, wire, env } = context;
  const notice = {
    title: excerpt(titleOf(session, context), 120),
    body: excerpt(message ?? "", 240) || `${wire.title} is waiting for you`,
    sound: options.sound,
  };
  const launch = desktopLaunch(notice, process.platform, env);
  if (launch && succeeds(launch, env)) return undefined;
  return { kind: "terminal", text: terminalSequence(notice, env) };
}

/** In the words of `hookkit status`, which tell two sessions of one project apart. */
function titleOf(session: string, context: Context): string {
  const { wire, env, root } = context;
  const project = excerpt(projectLabel(projectName(root())), 80);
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
