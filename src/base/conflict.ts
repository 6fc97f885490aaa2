const MARKER = /^([<|=>])\1{6}(?:\s|$)/;

/** The text as each side of a merge has it, ours first. Just the text if it has no conflict. */
export function conflictSides(text: string): [string, ...string[]] {
  const [ours, theirs]: [string[], string[]] = [[], []];
  const takersAfter: Record<string, string[][]> = {
    "<": [ours],
    "|": [],
    "=": [theirs],
    ">": [ours, theirs],
  };
  if (!hasConflict(text)) return [text];
  let takers = [ours, theirs];
  for (const line of text.replace(/^\uFEFF/, "").split("\n")) {
    const [, marker] = MARKER.exec(line) ?? [];
    if (marker) takers = takersAfter[marker] ?? [];
    else for (const side of takers) side.push(line);
  }
  return [ours.join("\n"), theirs.join("\n")];
}

export function hasConflict(text: string): boolean {
  return /^\uFEFF?(?:<{7}|>{7})(?: |\r?$)/m.test(text);
}
