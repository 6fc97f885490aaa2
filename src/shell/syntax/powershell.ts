// Enough of PowerShell's grammar to find commands, their arguments and .NET calls.

export type Script = Pipeline[];
export type Pipeline = Command[];

export interface Command {
  /** The variable in `$name = …`. */
  assigns?: string;
  words: Word[];
  source: string;
}

/** Parts with no space between them. A comma or a redirection is a word of its own. */
export type Word = Part[];

export type Part =
  | { type: "bare" | "text" | "operator" | "variable" | "member" | "static"; text: string }
  | { type: "group" | "block" | "table"; script: Script };

const TOKENS = {
  skipped: /<#[\s\S]*?(?:#>|$)|(?<![^\s;({])#[^\n]*|`\r?\n|[ \t\r]+/,
  literal: /@'\r?\n[\s\S]*?(?:\n'@|$)|'[^']*(?:''[^']*)*'/,
  expandable: /@"\r?\n[\s\S]*?(?:\n"@|$)|"[^"`]*(?:(?:`[\s\S]|"")[^"`]*)*"/,
  operator: /[\d*]?>>?(?:&\d)?|,|&(?!&)/,
  open: /[$@]?\(|@?\{/,
  close: /[)}]/,
  end: /[;\n]|&&|\|\|/,
  pipe: /\|\s*/,
  assigns: /(?:\[[\w.[\]]{1,60}\])?\$[\w:]{1,80}[ \t]*\+?=/,
  variable: /\$\{[^}\n]{1,80}\}|\$(?:\w+:)?\w+/,
  static: /\[[\w.]{1,80}\]::\w+/,
  member: /(?<=[\w)'"\]])\.\w+(?![^\s.,;|(){}])/,
  bare: /(?:[^\s;|&(){}>,'"`$]|`[^\r\n])+|[\s\S]/,
};
type Kind = keyof typeof TOKENS;

const KINDS = Object.keys(TOKENS) as Kind[];
const TOKEN = KINDS.map((kind) => `(${TOKENS[kind].source})`).join("|");
const INTERPOLATION =
  /(`[\s\S]|\$\((?:[^()]|\([^()]{0,200}\)){0,400}\)|\$\{[^}\n]{1,80}\}|\$(?:\w+:)?\w+)/;
const BRACKETS: Record<string, "block" | "table"> = { "{": "block", "@{": "table" };
const MAX_SOURCE = 400;

/** A script whose end has not been met yet. */
interface Open {
  script: Script;
  command: Command;
  start: number;
  /** The next part begins a new word. */
  apart: boolean;
}

/** `whole` is false if brackets or quotes do not pair up. */
export function parsePowerShell(text: string): { script: Script; whole: boolean } {
  const top = opened(0);
  const outer: Open[] = [];
  let open = top;
  let whole = true;
  const endCommand = (at: number): void => {
    open.command.source = text.slice(open.start, Math.min(at, open.start + MAX_SOURCE)).trim();
  };

  for (const match of text.matchAll(new RegExp(TOKEN, "g"))) {
    const { 0: token, index } = match;
    const kind = KINDS[match.indexOf(token, 1) - 1] ?? "bare";
    const after = index + token.length;
    if (kind === "skipped") open.apart = true;
    else if (kind === "end" || kind === "pipe") {
      endCommand(index);
      beginCommand(open, after, kind === "pipe");
    } else if (kind === "open") {
      const inner = opened(after);
      add(open, { type: BRACKETS[token] ?? "group", script: inner.script });
      outer.push(open);
      open = inner;
    } else if (kind === "close") {
      endCommand(index);
      whole &&= outer.length > 0;
      open = outer.pop() ?? top;
    } else {
      whole &&= token !== "'" && token !== '"';
      addToken(open, kind, token);
      // `\"` is no escape: the argument ends there, so `"rd \"dist\""` gives cmd the drive's root.
      if (kind === "expandable" && token.endsWith('\\"')) open.apart = true;
    }
  }
  for (open of [...outer, open]) endCommand(text.length);
  return { script: top.script, whole: whole && outer.length === 0 };
}

function opened(start: number): Open {
  const command = { words: [], source: "" };
  return { script: [[command]], command, start, apart: true };
}

function beginCommand(open: Open, start: number, piped: boolean): void {
  Object.assign(open, { command: { words: [], source: "" }, start, apart: true });
  if (piped) open.script.at(-1)?.push(open.command);
  else open.script.push([open.command]);
}

function add(open: Open, part: Part): void {
  const standsAlone = part.type === "operator";
  if (open.apart || standsAlone) open.command.words.push([]);
  open.command.words.at(-1)?.push(part);
  open.apart = standsAlone;
}

function addToken(open: Open, kind: Kind, token: string): void {
  if (kind === "assigns" && open.command.words.length === 0) {
    open.command.assigns = /\$([\w:]+)/.exec(token)?.[1] ?? "";
  } else if (kind === "literal") add(open, { type: "text", text: unquoted(token) });
  else if (kind === "expandable") for (const part of interpolated(unquoted(token))) add(open, part);
  else if (kind === "variable") add(open, variable(token));
  else if (kind === "member") add(open, { type: "member", text: token.slice(1) });
  else if (kind === "static" || kind === "operator") add(open, { type: kind, text: token });
  else add(open, { type: "bare", text: token.replace(/`(.)/g, "$1") });
}

function unquoted(token: string): string {
  if (token.startsWith("@")) return token.slice(2, -2).trim();
  const quote = token.charAt(0);
  return token.slice(1, -1).replaceAll(quote + quote, quote);
}

function variable(token: string): Part {
  return { type: "variable", text: token.replace(/[${}]/g, "") };
}

/** The parts of text in double quotes. Those that are not plain text have odd places. */
function interpolated(text: string): Part[] {
  return text.split(INTERPOLATION).map((piece, place): Part => {
    if (place % 2 === 0) return { type: "text", text: piece };
    if (piece.startsWith("`")) {
      return { type: "text", text: piece === "`n" ? "\n" : piece.slice(1) };
    }
    if (!piece.startsWith("$(")) return variable(piece);
    return { type: "group", script: parsePowerShell(piece.slice(2, -1)).script };
  });
}
