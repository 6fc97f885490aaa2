import { runInThisContext } from "node:vm";
import { errorCode } from "../../base/errors.ts";

const WORK = Symbol.for("hookkit.work");
const OUT_OF_TIME = "it ran out of time";

/** Runs work that may wait for something, and throws once the time is up. */
export async function beforeDeadline(
  timeLeft: () => number,
  work: () => unknown,
): Promise<unknown> {
  const result = inTime(timeLeft(), work);
  if (!(result instanceof Promise)) return result;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error(OUT_OF_TIME)), timeLeft());
  });
  return Promise.race([result, late]).finally(() => clearTimeout(timer));
}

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
    throw errorCode(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new Error(OUT_OF_TIME) : error;
  }
}
