import { CommanderError } from "commander";
import { errorCode } from "../base/errors.ts";
import { Refusal } from "../base/refusal.ts";
import { printError } from "./output.ts";
import { createProgram } from "./program/index.ts";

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

// `hookkit list | head` closes the pipe early.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") throw error;
});

createProgram((exitCode) => {
  process.exitCode = exitCode;
})
  .parseAsync()
  .catch((error: unknown) => {
    process.exitCode = exitCodeFor(error);
  });
