/** A table whose rows each serve several names, listed with spaces between. */
export function byName<Value>(rows: [names: string, value: Value][]): Map<string, Value> {
  return new Map(
    rows.flatMap(([names, value]) => names.split(" ").map((name) => [name, value] as const)),
  );
}

/** Whether a word is among names that are listed with spaces between. */
export function isAmong(word: string | undefined, names: string | undefined): boolean {
  return word !== undefined && (names?.split(" ").includes(word) ?? false);
}
