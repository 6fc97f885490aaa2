import { UNKNOWN } from "../../base/marks.ts";
import type { Language } from "../../shell/index.ts";

// One scanner for the languages that hooks are written in, shell aside. It reads each character
// once, and takes broken code as it comes.

export type TokenLanguage = Exclude<Language, "shell">;

export interface Token {
  /** A word keeps its dots: `os.path.join`. */
  kind: "word" | "number" | "string" | "regex" | "mark";
  /** For a string, what is between the quotes, with UNKNOWN for each value that is filled in. */
  text: string;
  offset: number;
  end: number;
  /** The token's column, if it is the first on its line. */
  indent: number | undefined;
  /** The index of the bracket that it is inside, or -1. */
  inside: number;
  /** For a bracket, the index of its partner. */
  partner: number | undefined;
}

export interface Scanned {
  tokens: Token[];
  /** The source with spaces in place of comments and docstrings, so that offsets hold. */
  text: string;
}

const HASH_COMMENT = /#.*/y;
const COMMENTS: Record<TokenLanguage, RegExp> = {
  javascript: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|^#!.*/y,
  php: /(?:\/\/|#).*|\/\*[\s\S]*?(?:\*\/|$)/y,
  powershell: /<#[\s\S]*?(?:#>|$)|#.*/y,
  python: HASH_COMMENT,
  ruby: HASH_COMMENT,
  perl: /(?<!\$)#.*/y,
};
const SPACE = /\s+/y;
const QUOTE = /[rbfu]{0,2}(?:"""|'''|["'`])/iy;
const NUMBER = /\d\w*/y;
const WORD = /[a-z_$][\w$]*(?:(?:\??\.|->|::)[\w$]+){0,8}/iy;
const POWERSHELL_WORD = /[a-z_$][\w$]*(?:[-.:]\w+){0,8}/iy;
const MARK = /[=!]==?|=[>~]|[<>+]=|&&|\|\||\?\?|\.\.\.|[\s\S]/y;
const BEFORE_REGEX = /^(?:[(,=:[!?{;]|&&|\|\||=[>~]|return|if|unless|when)$/;
const CLOSERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

function endOf(pattern: RegExp, source: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(source) ? pattern.lastIndex : undefined;
}

type Piece = Pick<Token, "kind" | "text" | "end">;

/** How the text of a string is read, from the letters and quotes that open it. */
interface Quoting {
  quote: string;
  spansLines: boolean;
  escaping: string;
  /** What starts a value that is filled in. It ends at the matching brace. */
  fillsIn: string | undefined;
}

function quotingOf(opening: string, language: TokenLanguage): Quoting {
  const quote = opening.replace(/^\w+/, "");
  const spansLines = quote.length > 1 || quote === "`" || !/javascript|python/.test(language);
  const plain = { quote, spansLines, escaping: language === "powershell" ? "`" : "\\" };
  if (/f/i.test(opening)) return { ...plain, fillsIn: "{" };
  if (quote === "`") return { ...plain, fillsIn: "${" };
  return { ...plain, fillsIn: quote === '"' && language === "ruby" ? "#{" : undefined };
}

function stringAt(source: string, start: number, quoting: Quoting): Piece {
  const { quote, spansLines, escaping, fillsIn } = quoting;
  let [text, depth, next] = ["", 0, start];
  for (; next < source.length; next += 1) {
    const char = source.charAt(next);
    if (char === "\n" && !spansLines) return { kind: "string", text, end: next };
    const isDoubledBrace = fillsIn === "{" && "{}".includes(char) && source[next + 1] === char;
    if (depth > 0) depth += Number(char === "{") - Number(char === "}");
    else if (source.startsWith(quote, next)) break;
    else if (char === escaping) text += source[++next] === "n" ? "\n" : source.charAt(next);
    else if (isDoubledBrace) text += source[next++];
    else if (fillsIn && source.startsWith(fillsIn, next)) {
      [text, depth, next] = [text + UNKNOWN, 1, next + fillsIn.length - 1];
    } else text += char;
  }
  return { kind: "string", text, end: Math.min(next + quote.length, source.length) };
}

function regexAt(source: string, at: number): Piece {
  let inClass = false;
  let next = at + 1;
  for (; next < source.length && source[next] !== "\n"; next += 1) {
    const char = source[next];
    if (char === "\\") next += 1;
    else if (char === "[" || char === "]") inClass = char === "[";
    else if (char === "/" && !inClass) return { kind: "regex", text: "/", end: next + 1 };
  }
  return { kind: "regex", text: "/", end: Math.min(next, source.length) };
}

function pieceAt(source: string, at: number, language: TokenLanguage, previous?: Token): Piece {
  const isPowerShell = language === "powershell";
  const start = endOf(QUOTE, source, at);
  if (start !== undefined && !(isPowerShell && source[start - 1] === "`")) {
    return stringAt(source, start, quotingOf(source.slice(at, start), language));
  }
  if (source[at] === "/" && language !== "python" && !isPowerShell) {
    const expectsValue = previous?.kind !== "string" && BEFORE_REGEX.test(previous?.text ?? ";");
    if (expectsValue) return regexAt(source, at);
  }
  const word = endOf(isPowerShell ? POWERSHELL_WORD : WORD, source, at);
  const number = word === undefined ? endOf(NUMBER, source, at) : undefined;
  const end = word ?? number ?? endOf(MARK, source, at) ?? source.length;
  return { kind: word ? "word" : number ? "number" : "mark", text: source.slice(at, end), end };
}

export function scan(source: string, language: TokenLanguage): Scanned {
  const tokens: Token[] = [];
  const kept: string[] = [];
  let keptTo = 0;
  let lineStart: number | undefined = 0;
  let inside = -1;
  const blank = (from: number, to: number): number => {
    kept.push(source.slice(keptTo, from), " ".repeat(to - from));
    keptTo = to;
    return to;
  };

  for (let at = 0; at < source.length; ) {
    const space = endOf(SPACE, source, at);
    const comment = space === undefined ? endOf(COMMENTS[language], source, at) : undefined;
    if (space !== undefined) {
      const lastBreak = source.slice(at, space).lastIndexOf("\n");
      if (lastBreak >= 0 && source[at - 1] !== "\\") lineStart = at + lastBreak + 1;
      at = space;
    } else if (comment !== undefined) at = blank(at, comment);
    else {
      const { kind, text, end } = pieceAt(source, at, language, tokens.at(-1));
      const indent = lineStart === undefined ? undefined : at - lineStart;
      const isStatement = kind === "string" && indent !== undefined && inside < 0;
      if (isStatement && language === "python") blank(at, end);
      else {
        const token = { kind, text, offset: at, end, indent, inside, partner: undefined };
        tokens.push(token);
        if (kind === "mark") inside = pairBrackets(tokens, token);
      }
      [at, lineStart] = [end, undefined];
    }
  }
  return { tokens, text: kept.join("") + source.slice(keptTo) };
}

/** Takes note of a mark that was just added, and gives the bracket that is open after it. */
function pairBrackets(tokens: Token[], mark: Token): number {
  const index = tokens.length - 1;
  if ("([{".includes(mark.text)) return index;
  const opener = tokens[mark.inside];
  if (!opener || CLOSERS[mark.text] !== opener.text) return mark.inside;
  [opener.partner, mark.partner, mark.inside] = [index, mark.inside, opener.inside];
  return opener.inside;
}

/** Whether a token is one of these marks or words, and not a string that holds one. */
export function is(token: Token | undefined, ...texts: string[]): boolean {
  return token !== undefined && token.kind !== "string" && texts.includes(token.text);
}

/** `join` in `os.path.join`. */
export function lastName(word: string): string {
  return word.slice(Math.max(word.lastIndexOf("."), word.lastIndexOf(":")) + 1);
}

const MAX_AHEAD = 48;

/** The tokens from this one to the end of its statement or its bracket, as far as rules look. */
export function restOfStatement(tokens: Token[], from: number): Token[] {
  const rest: Token[] = [];
  const level = tokens[from]?.inside ?? -1;
  for (let index = from; rest.length < MAX_AHEAD; index += 1) {
    const token = tokens[index];
    const isNext = token?.indent !== undefined && index > from && token.partner === undefined;
    if (!token || token.inside < level || (token.inside === level && (isNext || is(token, ";")))) {
      break;
    }
    rest.push(token);
  }
  return rest;
}
