import widthOf from "fast-string-width";

export { widthOf };

/** Cuts text to so many of a terminal's columns. */
export function fitted(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  let kept = "";
  for (const char of text) {
    if (widthOf(kept + char) >= width) break;
    kept += char;
  }
  return `${kept}…`;
}

/** Text that takes exactly so many columns. */
export function padded(text: string, width: number): string {
  const cut = fitted(text, width);
  return cut + " ".repeat(Math.max(0, width - widthOf(cut)));
}
