import { UsageError } from "./errors.ts";

/** The known name that a word is a slip for: another case, other separators, or a typo or two. */
export function nearMiss(word: string, names: readonly string[]): string | undefined {
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, "");
  const given = plain(word.slice(0, 100));
  const allowed = given.length < 4 ? 0 : given.length < 8 ? 1 : 2;
  const scored = names.map((name) => ({ name, distance: distance(given, plain(name)) }));
  const [best] = scored.sort((a, b) => a.distance - b.distance);
  return best && best.distance <= allowed ? best.name : undefined;
}

/** For what people type: a near miss, or the one name that holds the word. */
export function didYouMean(word: string, names: readonly string[]): string {
  const holding = names.filter((name) => name.toLowerCase().includes(word.toLowerCase()));
  const name = nearMiss(word, names) ?? (holding.length === 1 ? holding[0] : undefined);
  return name ? `Did you mean ${name}?` : `Choose from: ${names.join(", ")}.`;
}

/** Edits between two words, where swapping neighbours counts as one. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  const at = (i: number, j: number): number => rows[i]?.[j] ?? Infinity;
  for (let i = 1; i <= a.length; i += 1) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j += 1) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? at(i - 2, j - 2) : Infinity;
      const replaced = at(i - 1, j - 1) - (a[i - 1] === b[j - 1] ? 1 : 0);
      row.push(1 + Math.min(at(i - 1, j), at(i, j - 1), replaced, swapped));
    }
  }
  return at(a.length, b.length);
}

export function named<Item extends { name: string }>(
  what: string,
  items: Item[],
  names: string[],
): Item[] {
  return [...new Set(names)].map((name) => {
    const item = items.find((candidate) => candidate.name === name);
    if (item) return item;
    const hint = didYouMean(
      name,
      items.map((candidate) => candidate.name),
    );
    throw new UsageError(`There is no ${what} "${name}". ${hint}`);
  });
}
