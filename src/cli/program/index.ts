import { Command } from "commander";
import { WIRES } from "../../agents/wires.ts";
import { VERSION } from "../../install/package-files.ts";
import { openWorkspace, type Workspace } from "../../settings/workspace.ts";
import { printError } from "../output.ts";
import { CHECKING } from "./checking.ts";
import { DAY_TO_DAY } from "./day-to-day.ts";
import { SETTING_UP } from "./setting-up.ts";
import { examples } from "./shared.ts";

const GROUPS = { "Setting up:": SETTING_UP, "Day to day:": DAY_TO_DAY, "Checking:": CHECKING };

/** Commander's `error: unknown command 'x'`, in the form of hookkit's own errors. */
function asSentence(error: string): string {
  const text = error
    .replace(/^error: /, "")
    .trim()
    .replace("\n(", " (");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The command line. Each command's code loads only when it runs, and gives the exit code. */
export function createProgram(done: (exitCode: number) => void): Command {
  const program = new Command("hookkit")
    .description(
      "Install, check and try hooks for Claude Code, Codex, Gemini CLI, Copilot CLI and Cursor.",
    )
    .version(VERSION)
    .option("-C <dir>", "run as if started in this folder")
    .configureOutput({ outputError: (text) => printError(asSentence(text)) })
    .showHelpAfterError("  Run it with --help for the usage.")
    .exitOverride()
    .addHelpText("after", examples("add protect-files", "list", "doctor"));
  const here = (): Workspace => openWorkspace(program.opts().C ?? ".", WIRES);

  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const declare of commands) declare({ program, here, done });
  }
  return program.helpCommand("help [command]", "Show a command's usage");
}
