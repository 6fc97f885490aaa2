import { Command } from "commander";
import { PROJECT_MARKERS } from "../../agents/index.ts";
import { VERSION } from "../../base/version.ts";
import { openWorkspace, type Workspace } from "../../settings/workspace.ts";
import { commandName, printError } from "../output.ts";
import type { Cli } from "./shared.ts";
import { examples } from "./shared.ts";

/** hookkit itself, or the smaller `cli` of an installed folder. */
export interface Edition {
  /** By their heading in the help. */
  commands: Record<string, ((cli: Cli) => void)[]>;
  examples: string[];
  /** The names of the built-in recipes. */
  builtIn: string[];
}

/** Commander's `error: unknown command 'x'`, in the form of hookkit's own errors. */
function asSentence(error: string): string {
  const text = error
    .replace(/^error: /, "")
    .trim()
    .replace("\n(", " (");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The command line. Each command's code loads only when it runs, and gives the exit code. */
export function createProgram(edition: Edition, done: (exitCode: number) => void): Command {
  const program = new Command(commandName())
    .description(
      "Install, check and try hooks for Claude Code, Codex, Gemini CLI, Copilot CLI and Cursor.",
    )
    .version(VERSION)
    .option("-C <dir>", "run as if started in this folder")
    .configureOutput({ outputError: (text) => printError(asSentence(text)) })
    .showHelpAfterError("  Run it with --help for the usage.")
    .exitOverride()
    .addHelpText("after", examples(...edition.examples));
  const here = (): Workspace => openWorkspace(program.opts().C ?? ".", PROJECT_MARKERS);

  for (const [heading, commands] of Object.entries(edition.commands)) {
    program.commandsGroup(heading);
    for (const declare of commands) declare({ program, here, done, builtIn: edition.builtIn });
  }
  return program.helpCommand("help [command]", "Show a command's usage");
}
