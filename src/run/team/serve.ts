import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { errorMessage } from "../../base/errors.ts";
import { readInput, writeAll } from "../../base/io.ts";
import type { JsonObject } from "../../base/json.ts";
import { isObject } from "../../base/json.ts";
import { baseName } from "../../base/paths.ts";
import { cachedLookup } from "../../base/real-path.ts";
import { didYouMean } from "../../base/suggest.ts";
import { excerpt } from "../../base/text.ts";
import type { Delivery } from "../handlers.ts";
import { handlerAt } from "../handlers.ts";
import { expectation, fits, SECTION_KEYS, withDefaults } from "../options.ts";
import type { OptionSpec, RecipeContext } from "../public.ts";
import type { Recipe } from "../recipe.ts";
import { defineRecipe, GUARD_OPTIONS, handledBy } from "../recipe.ts";
import { projectTools } from "../shared-context.ts";
import type { TeamReply, TeamRequest } from "./ask.ts";
import { ANSWER_FD } from "./ask.ts";

// The second process, in which a team's recipes are loaded and run.

const HANDLERS: Record<string, string[] | undefined> = {
  before: ["shell", "change", "read", "tool"],
  after: ["edit", "shell"],
  sessionStart: undefined,
  prompt: undefined,
  stop: undefined,
};

const ANSWERS: Record<string, string[]> = {
  before: ["deny", "ask", "tell", "notice"],
  stop: ["keepGoing", "notice"],
};
const USUAL_ANSWERS = ["tell", "notice"];
const OPTION_TYPES = ["boolean", "integer", "text", "list"];

/** The bundler would turn a plain `import()` into a `require`, and cached code cannot hold one. */
export type ImportModule = (url: string) => Promise<{ default?: unknown }>;

export async function serveTeamRecipes(importModule: ImportModule): Promise<never> {
  const { recipes, deliveries, where }: TeamRequest = JSON.parse(readInput());
  const tools = projectTools({ ...where, env: process.env, lookup: cachedLookup() });
  let printed = false;
  for (const stream of [process.stdout, process.stderr]) {
    stream.write = (): true => {
      printed = true;
      return true;
    };
  }
  // A promise that never settles would end the process with no word.
  setInterval(() => {}, 1000);
  for (const { file, stored } of recipes) {
    printed = false;
    let reply: TeamReply;
    try {
      const crash = new Promise<never>((_resolve, reject) =>
        process.once("uncaughtException", reject),
      );
      const recipe = checked(
        (await Promise.race([importModule(pathToFileURL(file).href), crash])).default,
      );
      const { root, cwd, agent } = where;
      const context = { root, cwd, agent, ...tools, options: withDefaults(recipe.options, stored) };
      const answer = deliveries
        ? await Promise.race([answerOf(recipe, deliveries, context), crash])
        : described(recipe);
      if (printed && deliveries) {
        const hint = `${baseName(file)} printed something, which nobody sees. Return { tell } or { notice }.`;
        answer.notice = [answer.notice, hint].filter(Boolean).join("\n");
      }
      reply = { answer };
    } catch (error) {
      reply = { error: `${placeOf(error, file)}: ${errorMessage(error)}` };
    }
    process.removeAllListeners("uncaughtException");
    writeAll(ANSWER_FD, `${JSON.stringify(reply)}\n`);
  }
  process.exit(0);
}

/** Throws on what the interface does not have, since a misspelt handler would never run. */
function checked(recipe: unknown): Recipe {
  if (!isObject(recipe)) throw new Error("it must have an object as its default export");
  if (typeof recipe.summary !== "string") throw new Error("it needs a summary");
  requireKnown(recipe, ["summary", "options", "examples", ...Object.keys(HANDLERS)], "key");
  for (const [moment, kinds] of Object.entries(HANDLERS)) {
    const group = recipe[moment];
    if (group === undefined) continue;
    if (kinds && !isObject(group))
      throw new Error(`${moment} must be an object with ${kinds.join(" or ")}`);
    if (kinds && isObject(group)) requireKnown(group, kinds, `handler in ${moment}:`);
    const handlers = kinds ? Object.values(group as JsonObject) : [group];
    if (handlers.some((each) => typeof each !== "function"))
      throw new Error(`a handler in ${moment} is no function`);
  }
  for (const [key, spec] of Object.entries(recipe.options ?? {}) as [string, OptionSpec][]) {
    if ([...SECTION_KEYS, ...Object.keys(GUARD_OPTIONS)].includes(key))
      throw new Error(`the option "${key}" is hookkit's own`);
    if (!OPTION_TYPES.includes(spec?.type))
      throw new Error(`the option "${key}" needs a type: ${OPTION_TYPES.join(", ")}`);
    if (!fits(spec, spec.default))
      throw new Error(`the default of "${key}" must be ${expectation(spec)}`);
  }
  return defineRecipe({ options: {}, ...recipe } as Recipe);
}

function requireKnown(object: JsonObject, keys: string[], what: string): void {
  const stray = Object.keys(object).find((key) => !keys.includes(key));
  if (stray) throw new Error(`there is no ${what} "${stray}". ${didYouMean(stray, keys)}`);
}

function described(recipe: Recipe): JsonObject {
  const { summary, options, isGuard, examples } = recipe;
  return { summary, options, isGuard, examples, handles: handledBy(recipe) };
}

async function answerOf(
  recipe: Recipe,
  deliveries: Delivery[],
  context: RecipeContext,
): Promise<JsonObject> {
  const all: Record<string, string> = {};
  for (const [path, event] of deliveries) {
    const answer = await handlerAt(recipe, path)?.(event, context);
    if (answer === undefined || answer === null) continue;
    const keys = ANSWERS[path[0]] ?? USUAL_ANSWERS;
    const isRight =
      isObject(answer) &&
      Object.entries(answer).every(
        ([key, text]) =>
          keys.includes(key) && (text === undefined || (typeof text === "string" && text)),
      );
    if (!isRight) {
      const given = excerpt(String(JSON.stringify(answer)), 80);
      throw new Error(
        `${path.join(".")} gave ${given}. It may give nothing, or an object with a text in ${keys.join(", ")}`,
      );
    }
    for (const [key, text] of Object.entries(answer)) {
      if (text && all[key] !== text) all[key] = [all[key], text].filter(Boolean).join(" ");
    }
  }
  return all;
}

/** `name.mjs:12`. A syntax error has no line until Node is asked to check the file. */
function placeOf(error: unknown, file: string): string {
  const name = baseName(file);
  const lineIn = (text = ""): string | undefined => text.split(`${name}:`)[1]?.match(/^\d+/)?.[0];
  const line =
    lineIn(error instanceof Error ? error.stack : "") ??
    (error instanceof SyntaxError &&
      lineIn(spawnSync(process.execPath, ["--check", file], { encoding: "utf8" }).stderr));
  return line ? `${name}:${line}` : name;
}
