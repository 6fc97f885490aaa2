import type { Environment } from "../../src/base/index.ts";

/** Title and body hold no control characters, and the title starts with the agent's name. */
export interface Notice {
  title: string;
  body: string;
  sound: boolean;
}

export interface Notifier {
  program: string;
  args: string[];
  env?: Environment;
}

// Text reaches these scripts as arguments or environment, never as part of them.
const TOAST = [
  "$ErrorActionPreference = 'Stop'",
  "$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
  "$xml = $manager::GetTemplateContent('ToastText02')",
  "$text = $xml.GetElementsByTagName('text')",
  "$text.Item(0).InnerText = $env:HOOKKIT_TITLE",
  "$text.Item(1).InnerText = $env:HOOKKIT_BODY",
  "$audio = $xml.CreateElement('audio')",
  "$audio.SetAttribute('silent', $env:HOOKKIT_SILENT)",
  "[void]$xml.DocumentElement.AppendChild($audio)",
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  "$manager::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))",
].join("; ");

/** The program that shows a notice on this desktop, if there is one in front of the user. */
export function desktopLaunch(
  notice: Notice,
  platform: string,
  env: Environment,
): Notifier | undefined {
  if (env.SSH_CONNECTION || env.SSH_TTY || env.SSH_CLIENT) return undefined;
  if (platform === "darwin") return appleScript(notice);
  if (platform === "win32" || env.WSL_DISTRO_NAME || env.WSL_INTEROP) return toast(notice, env);
  const hasDesktop = env.DISPLAY || env.WAYLAND_DISPLAY || env.DBUS_SESSION_BUS_ADDRESS;
  return hasDesktop ? notifySend(notice) : undefined;
}

function appleScript({ title, body, sound }: Notice): Notifier {
  const show = "display notification (item 2 of argv) with title (item 1 of argv)";
  const lines = ["on run argv", sound ? `${show} sound name "Glass"` : show, "end run"];
  // The title comes first: it is never an option, and options end there.
  return { program: "osascript", args: [...lines.flatMap((line) => ["-e", line]), title, body] };
}

function toast({ title, body, sound }: Notice, env: Environment): Notifier {
  const text = { HOOKKIT_TITLE: title, HOOKKIT_BODY: body, HOOKKIT_SILENT: String(!sound) };
  // WSL hands a Windows program only the variables that WSLENV names.
  const shared = [env.WSLENV, ...Object.keys(text)].filter(Boolean).join(":");
  return {
    program: "powershell.exe",
    args: ["-NoProfile", "-NonInteractive", "-Command", TOAST],
    env: { ...text, WSLENV: shared },
  };
}

function notifySend({ title, body, sound }: Notice): Notifier {
  const hint = sound ? "string:sound-name:message-new-instant" : "boolean:suppress-sound:true";
  // The body is markup, and notify-send reads backslash escapes in it.
  const plain = body
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("\\", "\\\\");
  return {
    program: "notify-send",
    args: ["--app-name=hookkit", `--hint=${hint}`, "--", title, plain],
  };
}

/** The escape sequence that makes this terminal show the notice. */
export function terminalSequence({ title, body, sound }: Notice, env: Environment): string {
  const terminal = `${env.LC_TERMINAL} ${env.TERM_PROGRAM} ${env.TERM}`;
  const sequence = (command: string): string => `\u001b]${command}\u0007${sound ? "\u0007" : ""}`;
  if (/kitty/i.test(terminal)) return sequence(`99;;${title}: ${body}`);
  if (/iterm/i.test(terminal)) return sequence(`9;${title}: ${body}`);
  return sequence(`777;notify;${title.replaceAll(";", ",")};${body}`);
}
