type Token = "*" | ((char: string) => boolean);

const TOKEN = /\*+|\\[\s\S]|\[[!^]?\]?(?:\[:\w+:\]|[^\]]){0,64}\]|[\s\S]/g;

/** Compiles a shell pattern. Not to a regex, which `*a*a*a*a` would keep backtracking. */
export function wildcard(pattern: string): (text: string) => boolean {
  const tokens = (pattern.match(TOKEN) ?? []).map(toToken);
  return (text) => {
    let at = 0;
    let next = 0;
    let star: { next: number; at: number } | undefined;
    while (at < text.length) {
      const token = tokens[next];
      if (token === "*") star = { next: ++next, at };
      else if (token?.(text.charAt(at))) [at, next] = [at + 1, next + 1];
      else if (star) [at, next] = [++star.at, star.next];
      else return false;
    }
    return tokens.slice(next).every((token) => token === "*");
  };
}

export function hasWildcard(pattern: string): boolean {
  return /[*?[]/.test(pattern) && /[*?]|\[[^[]+\]/.test(pattern.replace(/\\[\s\S]/g, "x"));
}

export function unescaped(pattern: string): string {
  return pattern.replace(/\\([\s\S])/g, "$1");
}

function toToken(text: string): Token {
  if (text.startsWith("*")) return "*";
  if (text === "?" || text.includes("[:")) return () => true;
  if (text.length < 3) return (char) => char === text.at(-1);
  const negated = /^\[[!^]/.test(text);
  const ranges = text.slice(negated ? 2 : 1, -1).match(/.-.|./gs) ?? [];
  return (char) =>
    negated !== ranges.some((range) => range.charAt(0) <= char && char <= range.slice(-1));
}
