/** An expected error: a sentence and the way out, with no stack. */
export class Refusal extends Error {
  readonly exitCode: number = 1;
}

export class UsageError extends Refusal {
  override readonly exitCode: number = 2;
}
