import { CommanderError } from "commander";
import { Refusal } from "../base/refusal.ts";
import { printError } from "./output.ts";
import { createProgram } from "./program/index.ts";

/** Runs a command line, and gives its exit code. */
export async function run(args: string[]): Promise<number> {
  let exitCode = 0;
  const program = createProgram((code) => {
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
