import { UNKNOWN } from "../../base/marks.ts";

/** One command of a line for Windows' cmd. */
export interface CmdCommand {
  argv: string[];
  redirections: { path: string; append: boolean }[];
  /** The command is the body of `for /r`, which goes all through a tree. */
  sweeping: boolean;
}

const TOKEN = /([&|()\n])|(\d?>>?)(?:&\d)?|(?:"[^"]*"?|\^.|[^\s&|()>"^])+/g;
/** What may stand before a command. Each ends in a space, as the words are joined by spaces. */
const PREFIX =
  /^(?:if (?:\/i )?(?:not )?(?:(?:exist|defined|errorlevel) \S+|\S*==\S+|\S+ (?:==|equ|neq|lss|leq|gtr|geq) \S+)|else|do|call|start(?: "")?(?: \/\S+)*) /i;
const MAX_PREFIX_WORDS = 8;

export function parseCmd(line: string): CmdCommand[] {
  const commands: CmdCommand[] = [];
  let words: string[] = [];
  let redirections: CmdCommand["redirections"] = [];
  let operator: string | undefined;
  let sweeping = false;
  for (const [token, separator, arrow] of `${line}\n`.matchAll(TOKEN)) {
    if (separator) {
      sweeping ||= /^for \/r/i.test(words.slice(0, 2).join(" "));
      commands.push({ argv: withoutPrefixes(words), redirections, sweeping });
      [words, redirections] = [[], []];
    } else if (arrow) operator = token.endsWith(">") ? token : undefined;
    else if (!operator) words.push(token);
    else {
      if (!/^nul$/i.test(token)) {
        redirections.push({ path: wordValue(token), append: operator.endsWith(">>") });
      }
      operator = undefined;
    }
  }
  return commands;
}

/** The words of a Windows command line, in which only double quotes hold words together. */
export function splitCommandLine(line: string): string[] {
  return (line.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ""));
}

function withoutPrefixes(words: string[]): string[] {
  let start = 0;
  for (;;) {
    const ahead = words
      .slice(start, start + MAX_PREFIX_WORDS)
      .map((word) => word.replaceAll(" ", "_"));
    const [prefix] = PREFIX.exec(`${ahead.join(" ").replace(/^@/, "")} `) ?? [];
    if (!prefix) break;
    start += prefix.split(" ").length - 1;
  }
  const [program = "", ...args] = words.slice(start).map(wordValue);
  // `rd/s/q` needs no spaces.
  const [, name = program, switches] = /^@?([a-z]+)((?:\/[a-z])*)$/i.exec(program) ?? [];
  return name ? [name, ...(switches ? [switches] : []), ...args] : [];
}

function wordValue(word: string): string {
  return word
    .replace(/"|\^(.)/g, "$1")
    .replace(/%comspec%/gi, "cmd")
    .replace(/%cd%/gi, ".")
    .replace(/%\w+%|%%?(?:~\w*)?\w/g, UNKNOWN);
}
