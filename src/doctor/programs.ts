import { isAbsolute } from "node:path";
import { once, remembered } from "../base/collections.ts";
import { programName } from "../base/paths.ts";
import { isExecutable, isOnPath } from "../base/programs.ts";
import { agentEnv } from "../settings/environment.ts";
import { shown, type Workspace } from "../settings/workspace.ts";
import { declaredTools } from "./declared-tools.ts";
import type { Finding, Severity } from "./finding.ts";
import type { Hook } from "./hook.ts";
import { isGuard } from "./hook.ts";

const BUILTINS =
  ". : [ alias bg break builtin caller cd command compgen continue declare disown echo eval exec " +
  "exit export false fg getopts hash jobs kill let local mapfile popd print printf pushd pwd read " +
  "readarray readonly return set setopt shift shopt source test time times trap true type " +
  "typeset ulimit umask unalias unset wait";
// These programs come with one system or a desktop, and a CI machine's lack of them says nothing.
const DESKTOP =
  "osascript afplay say open pbcopy terminal-notifier notify-send paplay aplay xdg-open " +
  "powershell pwsh cmd";
// On Windows they are on PATH only inside Git Bash, which is what runs a hook.
const GIT_BASH =
  "sh bash env cat grep egrep sed awk head tail cut tr sort uniq wc tee xargs find ls cp mv rm " +
  "mkdir rmdir touch chmod ln date sleep basename dirname readlink realpath mktemp stat diff " +
  "which uname timeout seq expr base64 md5sum sha256sum cygpath perl tar gzip curl nohup";

const ALWAYS = new Set(`${BUILTINS} ${DESKTOP}`.split(" "));
const ON_WINDOWS = new Set(GIT_BASH.split(" "));

/** Tells whether a hook can count on a program, by its name or its path. */
export const programFinder = once((workspace: Workspace): ((program: string) => boolean) => {
  const env = agentEnv(workspace);
  return remembered((program) => {
    if (process.platform === "win32" && ON_WINDOWS.has(programName(program))) return true;
    if (isAbsolute(program)) return isExecutable(program);
    return ALWAYS.has(program.replace(/\.exe$/, "")) || isOnPath(program, env);
  });
});

/** A Python script with this block is written to be run by uv. */
function declaringScript({ files }: Hook, program: string): string | undefined {
  const isForUv = (text = ""): boolean => /^# \/\/\/ script/m.test(text.slice(0, 4000));
  return program === "uv" ? files.find(({ text }) => isForUv(text))?.path : undefined;
}

/** The finding for a program that is not here. It is only info if the project declares it. */
export function absence(workspace: Workspace, hook: Hook, program: string): Omit<Finding, "at"> {
  const file = declaredTools(workspace).get(program) ?? declaringScript(hook, program);
  const message = `${program} is not on PATH here`;
  if (!file) {
    const fix = "Install it or correct the name. If the team has it, declare it, as in mise.toml.";
    return { severity: severityOfAbsence(workspace, hook), isAboutMachine: true, message, fix };
  }
  return {
    severity: "info",
    message: `${message}, though ${shown(workspace, file)} declares it`,
    cause: `${message}, though the project declares it`,
    fix: "Install it to run these hooks on this machine.",
  };
}

/** Nobody expects a CI machine to have a team's tools. But a guard that lacks one lets every call through. */
export function severityOfAbsence({ env }: Workspace, hook: Hook): Severity {
  return env.CI && env.CI !== "false" && !isGuard(hook) ? "info" : "warning";
}
