import { runInThisContext } from "node:vm";
import { errorCode } from "../../base/errors.ts";

const WORK = Symbol.for("hookkit.work");

/** Runs work that never yields, and throws once its time is up. An agent lets a late guard's call through. */
export function inTime<Result>(ms: number, work: () => Result): Result {
  // Only vm can interrupt running code, and its script can reach nothing but globals.
  Object.assign(globalThis, { [WORK]: work });
  try {
    return runInThisContext(`globalThis[Symbol.for("${WORK.description}")]()`, {
      timeout: Math.max(1, Math.round(ms)),
      displayErrors: false,
    });
  } catch (error) {
    throw errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT"
      ? new Error("it ran out of time")
      : error;
  }
}
