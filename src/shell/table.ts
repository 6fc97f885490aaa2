/** A table whose rows each serve several names, listed with spaces between. */
export function byName<Value>(rows: [names: string, value: Value][]): Map<string, Value> {
  const table = new Map<string, Value>();
  for (const [names, value] of rows) for (const name of names.split(" ")) table.set(name, value);
  return table;
}

/** Whether a word is among names that are listed with spaces between. */
export function isAmong(word: string | undefined, names: string | undefined): boolean {
  return word !== undefined && (names?.split(" ").includes(word) ?? false);
}
