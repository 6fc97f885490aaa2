import { FRESH } from "../../src/runtime/index.ts";
import type { Command } from "./commands.ts";
import { flagValues, operandsOf } from "./words.ts";

// Strings, quoted names and comments are data. A client's own commands take a line each.
const SQL_DATA =
  /'[^']*'?|"[^"]*"?|\$\$.*?(?:\$\$|$)|(?:--|#|(?<=^|\n) *[\\.])[^\n]*|\/\*.*?(?:\*\/|$)/gs;
const WIPES = /^(?:drop (?:database|schema|table)|truncate)\b/;
const DELETES = /^(?:with .*)?\bdelete (?:\w+ )?from\b/;

export function givesWipingSql(command: Command): boolean {
  const operands = command.program === "sqlite3" ? operandsOf(command) : [];
  const given = [...flagValues(command, "--command --execute"), ...operands];
  return [...given, command.run.input.text()].some((sql) =>
    sql.replace(SQL_DATA, " ").split(";").some(wipes),
  );
}

function wipes(statement: string): boolean {
  // The WHERE of a subquery does not narrow the DELETE.
  const words = statement
    .replace(/\([^()]*\)/g, " ")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
  return WIPES.test(words) || (DELETES.test(words) && !/\bwhere\b/.test(words));
}

export function flushesRedis(command: Command): boolean {
  const lines = operandsOf(command)[0] ?? command.run.input.text();
  return /^[ \t]*flush(?:all|db)\b/im.test(lines);
}

export function dropsInMongo(command: Command): boolean {
  const code = [...flagValues(command, "--eval"), command.run.input.text()].join("\n");
  return /\.drop(?:Database)?\s*\(/.test(code.replace(/'[^'\n]*'?|"[^"\n]*"?|\/\/.*/g, ""));
}

/** kubectl takes `pvc a b`, `pod,pvc` and `pod/a pvc/b`. */
export function namesStorage(command: Command): boolean {
  const [, ...objects] = operandsOf(command);
  return objects
    .flatMap((word, nth) =>
      nth === 0 || word.includes("/") ? word.replace(/\/.*/, "").split(",") : [],
    )
    .some((kind) => /^(?:namespace|ns|pvc?|persistentvolume(?:claim)?)s?$/i.test(kind));
}

/** The database is in memory, in a folder that the line made, or the framework's own for tests. */
export function isThrowaway(command: Command): boolean {
  const { program, argv, variables } = command;
  const settings = Object.entries(variables).map((pair) => pair.join("="));
  if (program === "sqlite3") {
    const [file = ":memory:"] = operandsOf(command);
    return /:memory:|mode=memory|^$/.test(file) || file.startsWith(FRESH);
  }
  return /(?:^| )(?:(?:RAILS|RACK|APP)_ENV=|--env[= ])test(?:ing)?(?: |$)|=\S{0,20}:memory:/.test(
    [...settings, ...argv].join(" "),
  );
}
