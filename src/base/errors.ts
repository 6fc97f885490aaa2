/** An expected error: a sentence and the way out, with no stack. */
export class Refusal extends Error {
  readonly exitCode: number = 1;
}

export class UsageError extends Refusal {
  override readonly exitCode: number = 2;
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For a question whose failure is itself the answer: is the file there, is this JSON. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
