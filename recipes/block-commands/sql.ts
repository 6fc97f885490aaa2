import { locate, readIfAble, realPath, statsOf, UNKNOWN } from "../../src/base/index.ts";
import type { Command } from "./parse/commands.ts";
import { feedersOf } from "./parse/commands.ts";
import { flagValues, operandsOf } from "./parse/words.ts";
import { TEST_DATABASE } from "./stores.ts";

// Strings, quoted names and comments are data. A client's own commands take a line each.
const DATA =
  /'[^']*'?|"[^"]*"?|\$\$.*?(?:\$\$|$)|(?:--|# |(?<=^|\n) *[\\.])[^\n]*|\/\*.*?(?:\*\/|$)/gs;
/** Unlike a function's body, it runs at once. */
const DO_BLOCK = /\bdo\s+\$\$(.*?)(?:\$\$|$)/gis;
const PARENTHESES = /\(([^()]*)\)/g;
const WIPES = /^(?:begin )?(?:drop (?:database|schema|table)|truncate)\b/;
const DROPS_DATABASE = /^drop database (?:if exists )?([\w-]+)$/;
const DELETES = /^(?:begin |with .*)?\bdelete (?:\w+ )?from ?\S*(.*)/;

const MAX_SCRIPT_BYTES = 2 ** 20;

export function givesWipingSql(command: Command): boolean {
  const operands = command.program === "sqlite3" ? operandsOf(command).slice(1) : [];
  const given = [...flagValues(command, "--command --execute -cmd"), ...operands];
  return [...given, command.run.input.text(), ...scriptsOf(command, given)].some((text) => {
    const sql = command.program === "mysql" ? text.replaceAll("\\'", "") : text;
    return statementsOf(sql).some(wipes);
  });
}

/** The text of the SQL files that a client is given: by an option, on its input, or by its own command. */
function scriptsOf(command: Command, given: string[]): string[] {
  const { run, isRemote } = command;
  const included = given.flatMap(
    (text) => /^\s*(?:\\i|\.read|source) +([^\s;]+)/.exec(text)?.[1] ?? [],
  );
  const named = isRemote ? [] : [...flagValues(command, "--file"), ...included];
  const piped = feedersOf(command)
    .filter((feeder) => feeder.program === "cat" && !feeder.isRemote)
    .flatMap(operandsOf);
  const redirected = [command, command.outer].flatMap((each) => each?.run.input.file ?? []);
  return [...named, ...piped, ...redirected].flatMap((name) => {
    const path = locate(run.cwd, name);
    const stats = statsOf(realPath(path));
    const text = stats?.isFile() && stats.size <= MAX_SCRIPT_BYTES ? readIfAble(path) : undefined;
    return text ?? [];
  });
}

/** What is in parentheses stands apart: a subquery's WHERE does not narrow the DELETE around it. */
function statementsOf(sql: string): string[] {
  const code = sql.replace(DO_BLOCK, ";$1;").replace(DATA, " ").toLowerCase();
  const inner = Array.from(code.matchAll(PARENTHESES), ([, text = ""]) => text);
  return [
    ...code.replace(PARENTHESES, " ").split(";"),
    ...inner.filter((text) => /^\s*delete\b/.test(text)),
  ];
}

function wipes(statement: string): boolean {
  const words = statement.replace(/\s+/g, " ").trim();
  if (TEST_DATABASE.test(DROPS_DATABASE.exec(words)?.[1] ?? "")) return false;
  const [, rest] = DELETES.exec(words) ?? [];
  // A variable after the table's name may hold the WHERE.
  return (
    WIPES.test(words) || (rest !== undefined && !/\bwhere\b/.test(words) && !rest.includes(UNKNOWN))
  );
}
