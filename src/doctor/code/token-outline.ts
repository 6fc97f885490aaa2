import { UNKNOWN } from "../../base/marks.ts";
import { findBlocks } from "./blocks.ts";
import {
  type Branch,
  MAX_TEXT,
  noteNumber,
  type Outline,
  type OutputStream,
  type Step,
  TOP,
} from "./outline.ts";
import {
  is,
  lastName,
  restOfStatement,
  type Scanned,
  type Token,
  type TokenLanguage,
} from "./tokens.ts";

const TO_STDOUT =
  /^(?:p?print|printf|console\.(?:log|info|print)|(?:click|typer)\.s?echo)$|stdout\.(?:buffer\.)?(?:write|puts|print)/i;
const TO_STDERR =
  /^(?:console\.(?:error|warn)|log(?:ging|ger)\.(?:error|warning|critical|exception)|Write-Error|error_log)$|stderr\.(?:buffer\.)?(?:write|puts|print)|Error\.Write/i;
/** These functions write to whichever stream their arguments name. */
const TO_NAMED = /^(?:json\.dump|fwrite|fputs|os\.write|Bun\.write|(?:fs\.)?write(?:File)?Sync)$/;
const SERIALISES = /^\{$|json/i;
const DIVERTS_STDOUT =
  /(?:sys\.|\$)stdout ?= ?(?:sys\.|\$)?stderr|redirect_stdout\(|console\.log ?= ?console|\bprint ?= ?.{0,60}stderr/i;
const EXITS = /^(?:(?:sys|process|Deno|os)\.)?_?exit$|^(?:SystemExit|quit|typer\.Exit)$/;

/** Words that are calls with or without brackets, in the languages that have them. */
const BARE: Partial<Record<TokenLanguage, Record<string, OutputStream | "exit">>> = {
  ruby: { puts: "stdout", warn: "stderr", abort: "exit" },
  perl: { say: "stdout", warn: "stderr", die: "exit" },
  php: { echo: "stdout" },
  powershell: { "Write-Output": "stdout", "Write-Host": "stdout", echo: "stdout" },
};

/** The tokens that the word at this index is given, in brackets or not. */
function argumentsOf(tokens: Token[], index: number): Token[] {
  const next = tokens[index + 1];
  if (!next || next.indent !== undefined) return [];
  if (!is(next, "(")) return restOfStatement(tokens, index + 1);
  const close = next.partner ?? index + 2;
  const middle = Math.min(index + 26, close);
  // Of a long call, the end matters too: `file=sys.stderr`.
  return tokens.slice(index + 2, middle).concat(tokens.slice(Math.max(middle, close - 8), close));
}

/** The strings among arguments. It starts with `{` for JSON, and with UNKNOWN for another value. */
function textOf(args: Token[]): string {
  const [first] = args;
  const isJson =
    first?.kind !== "string" && args.some(({ text }, at) => at < 4 && SERIALISES.test(text));
  let text = isJson ? "{" : first?.kind === "string" || !first ? "" : UNKNOWN;
  for (const { kind, text: part } of args) {
    if (kind === "string" && text.length < MAX_TEXT) text += `${part.slice(0, MAX_TEXT)} `;
  }
  return text;
}

function streamOf(word: string, args: Token[], usual: OutputStream | undefined): OutputStream {
  const names = (pattern: RegExp): boolean =>
    args.some(({ kind, text }) => kind === "word" && pattern.test(text));
  if (names(/^(?:\$|sys\.|process\.|Bun\.)?stderr(?:$|\.f)|^err$/i)) return "stderr";
  if (names(/^(?:\$|sys\.|process\.|Bun\.)?stdout$/i)) return "stdout";
  if (TO_NAMED.test(word)) {
    return is(args[0], "1") ? "stdout" : is(args[0], "2") ? "stderr" : "elsewhere";
  }
  const toFile = args.some((token, at) => is(token, "file") && is(args[at + 1], "="));
  return toFile ? "elsewhere" : (usual ?? "elsewhere");
}

function valuesOf(args: Token[]): string[] {
  const end = args.findIndex((token) => is(token, "if", "unless"));
  // Python's `2 if bad else 0` has values after the condition, and Ruby's `exit 2 if bad` none.
  const own = end < 0 || args.some((token) => is(token, "else")) ? args : args.slice(0, end);
  const named = own.filter(({ kind }) => kind === "number" || kind === "word");
  // The choices of `a ? 2 : 0` come last, and those of `2 if a else 0` at both ends.
  const ends = named.length > 3 ? [...named.slice(0, 1), ...named.slice(-2)] : named;
  return ends.map(({ text }) => lastName(text.replace(/\.value$/, "")));
}

function stepAt(
  tokens: Token[],
  index: number,
  branch: Branch,
  language: TokenLanguage,
): Step | undefined {
  const { text: word = "", offset = 0 } = tokens[index] ?? {};
  const next = tokens[index + 1];
  const isCall = is(next, "(");
  const takesBare = language in BARE;
  const isKeyword = word === "return" || word === "throw" || word === "raise";
  const setsStatus = word === "process.exitCode" && is(next, "=");
  if (!isCall && !takesBare && !isKeyword && !setsStatus) return undefined;
  if (is(tokens[index - 1], "def", "function", "sub", ".")) return undefined;

  const bare = Object.hasOwn(BARE[language] ?? {}, word) ? BARE[language]?.[word] : undefined;
  const isExit = setsStatus || bare === "exit" || EXITS.test(word);
  const usual = TO_STDERR.test(word) ? "stderr" : TO_STDOUT.test(word) ? "stdout" : bare;
  if (!isCall && !isKeyword && !isExit && !usual) return undefined;

  const args = argumentsOf(tokens, index);
  const text = textOf(args);
  if (isExit || usual === "exit") {
    // Given a message in place of a status, these print it and exit 1.
    const values = args[0]?.kind === "string" ? ["1"] : valuesOf(args);
    return { kind: "exit", offset, branch, text, values };
  }
  if (word === "return") return { kind: "return", offset, branch, text, values: valuesOf(args) };
  if (isKeyword) {
    const throwsExit = EXITS.test(next?.text ?? "");
    return throwsExit ? undefined : { kind: "throw", offset, branch, text, values: ["1"] };
  }
  if (usual || TO_NAMED.test(word)) {
    return { kind: "print", offset, branch, text, stream: streamOf(word, args, usual) };
  }
  return { kind: "call", offset, branch, text, name: lastName(word), stream: "stdout" };
}

/** A string on a line of its own, just before an exit. PowerShell prints it. */
function standsAlone(tokens: Token[], index: number): boolean {
  const { kind, indent } = tokens[index] ?? {};
  return kind === "string" && indent !== undefined && is(tokens[index + 1], "exit");
}

export function tokenOutline(scanned: Scanned, language: TokenLanguage): Outline {
  const { tokens } = scanned;
  const { branches, functions } = findBlocks(scanned, language);
  const outline: Outline = { steps: [], functions, numbers: new Map() };
  const isDiverted = DIVERTS_STDOUT.test(scanned.text);
  /** The string that each variable of each function was last given, and that each function returns. */
  const strings = new Map<string, string | undefined>();
  tokens.forEach(({ kind, text }, index) => {
    if (language === "powershell" && standsAlone(tokens, index)) {
      const { offset = 0 } = tokens[index] ?? {};
      const branch = branches[index] ?? TOP;
      outline.steps.push({
        kind: "print",
        offset,
        branch,
        text: text.slice(0, MAX_TEXT),
        stream: "stdout",
      });
    }
    if (kind !== "word") return;
    const [value, branch = TOP] = [tokens[index + 2], branches[index]];
    if (is(tokens[index + 1], "=")) {
      const written = value?.kind === "string" ? value.text.slice(0, MAX_TEXT) : undefined;
      strings.set(`${branch.owner} ${text}`, written);
    }
    if (value?.kind === "number" && is(tokens[index + 1], "=", ":")) {
      noteNumber(outline, lastName(text), value.text);
    }
    const step = stepAt(tokens, index, branch, language);
    if (step?.kind === "return" && !step.text.startsWith(UNKNOWN))
      strings.set(`${branch.owner}()`, step.text);
    if (step?.kind === "print" && step.text === UNKNOWN) {
      step.text =
        strings.get(`${branch.owner} ${value?.text}`) || strings.get(`${value?.text}()`) || UNKNOWN;
    }
    if (step?.kind === "print" && step.stream === "stdout" && isDiverted) step.stream = "stderr";
    if (step) outline.steps.push(step);
  });
  return outline;
}
