import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt, errorMessage } from "../base/errors.ts";
import { readText } from "../base/files.ts";
import { readInput, writeAll } from "../base/io.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { excerpt } from "../base/text.ts";
import { adapterFor } from "./adapters/index.ts";
import { type Context, contextFor } from "./context.ts";
import type { Answer } from "./event.ts";
import { OPTIONS_FILE, type OptionSpecs, optionProblems, withDefaults } from "./options.ts";

interface Hook<Specs extends OptionSpecs> {
  name: string;
  options: Specs;
  /** A guard that cannot judge denies. Any other recipe only tells the user. */
  guard?: unknown;
  /** The event to answer as, when the input does not name one. */
  usualEvent: string;
}

type Handler<Specs extends OptionSpecs> = (
  context: Context<Specs>,
) => Answer | undefined | Promise<Answer | undefined>;

/** Runs a recipe as a hook: reads the event and the options, and gives the agent its answer. */
export async function runHook<Specs extends OptionSpecs>(
  hook: Hook<Specs>,
  handle: Handler<Specs>,
): Promise<void> {
  const adapter = adapterFor(process.argv);
  let eventName = hook.usualEvent;
  let stored: unknown;
  let answer: Answer | undefined;
  try {
    stored = storedOptions(hook.name);
    const event = adapter.read(parseObject(readInput().trim(), "the input"));
    eventName = event.name ?? eventName;
    const [wrong] = optionProblems(hook.options, stored);
    if (wrong) throw new Error(`${join(__dirname, OPTIONS_FILE)} is wrong: ${wrong.problem}`);
    answer = await handle(contextFor(adapter, event, withDefaults(hook.options, stored)));
  } catch (error) {
    const cause = excerpt(errorMessage(error), 400);
    const closed = hook.guard && !(isObject(stored) && stored.failOpen === true);
    answer = closed
      ? { kind: "deny", text: `${hook.name} cannot judge this call: ${cause}. Tell the user.` }
      : { kind: "tell-user", text: `hookkit ${hook.name} failed: ${cause}` };
  }
  if (!answer) return;
  const { stdout, stderr, exitCode = 0 } = adapter.reply(answer, eventName);
  process.exitCode = exitCode;
  // The exit code must stand even if nobody is reading any more.
  if (stdout) attempt(() => writeAll(1, `${JSON.stringify(stdout)}\n`));
  if (stderr) attempt(() => writeAll(2, `${stderr}\n`));
}

function parseObject(text: string, what: string): JsonObject {
  if (text === "") throw new Error(`${what} is empty`);
  const value: unknown = attempt(() => JSON.parse(text));
  if (isObject(value)) return value;
  throw new Error(`${what} is not ${value === undefined ? "valid JSON" : "a JSON object"}`);
}

function storedOptions(recipe: string): unknown {
  const file = join(__dirname, OPTIONS_FILE);
  return existsSync(file) ? parseObject(readText(file).trim() || "{}", file)[recipe] : undefined;
}
