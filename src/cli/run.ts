import { CommanderError } from "commander";
import { errorCode, Refusal } from "../base/errors.ts";
import { printError, setCommandName } from "./output.ts";
import type { Edition } from "./program/index.ts";
import { createProgram } from "./program/index.ts";

export async function main(edition: Edition, name: string): Promise<void> {
  // `hookkit list | head` closes the pipe early.
  process.stdout.on("error", (error) => {
    if (errorCode(error) !== "EPIPE") throw error;
  });
  setCommandName(name);
  process.exitCode = await run(edition, process.argv.slice(2));
}

/** Runs a command line, and gives its exit code. */
export async function run(edition: Edition, args: string[]): Promise<number> {
  let exitCode = 0;
  const program = createProgram(edition, (code) => {
    exitCode = code;
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return exitCode;
  } catch (error) {
    return exitCodeFor(error);
  }
}

/** Separates expected errors, Ctrl-C and crashes. */
function exitCodeFor(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Error && error.name === "ExitPromptError") return 130;
  if (error instanceof Refusal) {
    printError(error.message);
    return error.exitCode;
  }
  printError("hookkit crashed. This is a bug, so please report it:");
  console.error(error);
  return 1;
}
