import { FRESH } from "../../src/base/index.ts";
import type { Command } from "./parse/commands.ts";
import { flagValues, operandsOf } from "./parse/words.ts";

const FOR_TESTS = /(?:\b(?:RAILS|RACK|APP|MIX|NODE)_ENV=| --env[= ])test(?:ing)?(?: |$)/;
export const TEST_DATABASE = /^test_|[_-]test(?:ing|s)?(?:[_-]?\d+)?$/i;
const DJANGO_TESTS =
  /(?:DJANGO_SETTINGS_MODULE=| --settings[= ])(?:\S{0,80}[._])?test(?:ing|s|_settings)?(?: |$)/;

export function flushesRedis(command: Command): boolean {
  const lines = operandsOf(command)[0] ?? command.run.input.text();
  return /^[ \t]*flush(?:all|db)\b/im.test(lines);
}

export function dropsInMongo(command: Command): boolean {
  const code = [...flagValues(command, "--eval"), command.run.input.text()].join("\n");
  return /\.drop\s*\(|\bdropDatabase\b/.test(code.replace(/'[^'\n]*'?|"[^"\n]*"?|\/\/.*/g, ""));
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

export function namesManyObjects(command: Command): boolean {
  return operandsOf(command).some((word) => /\/\*+$/.test(word));
}

/** The database is in memory, in a folder that the line made, or the framework's own for tests. */
export function isThrowaway(command: Command): boolean {
  const { program, argv, variables } = command;
  const settings = Object.entries(variables).map((pair) => pair.join("="));
  if (program === "sqlite3") {
    const [file = ":memory:"] = operandsOf(command);
    return /:memory:|mode=memory|^$/.test(file) || file.startsWith(FRESH);
  }
  if (program === "dropdb") return TEST_DATABASE.test(operandsOf(command).at(-1) ?? "");
  const line = [...settings, ...argv].join(" ");
  return FOR_TESTS.test(line) || DJANGO_TESTS.test(line) || /=\S{0,20}:memory:/.test(line);
}
