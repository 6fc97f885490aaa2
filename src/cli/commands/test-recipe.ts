import { basename, join, resolve } from "node:path";
import { folderOf } from "../../agents/sites.ts";
import { append, firstOfEach } from "../../base/collections.ts";
import { errorMessage, Refusal } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { isObject } from "../../base/json.ts";
import { isTeams } from "../../install/snapshot.ts";
import { describeRecipe } from "../../install/team.ts";
import type { Example, Trial, TrialSettings } from "../../run/public.ts";
import type { Recipe } from "../../run/recipe.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import { tryBuiltIn, tryRecipe } from "../../simulate/try-recipe.ts";
import type { Flags } from "../flags.ts";
import { agentsNamed, recipesNamed } from "../flags.ts";
import { idleLine, paint, print, printJson, safe, wrap } from "../output.ts";

// `hookkit test --recipe`: a recipe's own examples, in each agent's payloads.

interface ExampleResult {
  agent: string;
  example: Example;
  expected: "deny" | "pass";
  verdict: "deny" | "pass" | "failure";
  /** The recipe's reason, or what went wrong. */
  reason: string | null;
}

export async function testRecipe(
  workspace: Workspace,
  given: string,
  flags: Flags,
): Promise<number> {
  const { name, examples, send } = subjectOf(workspace, given);
  const results: ExampleResult[] = [];
  for (const expected of ["deny", "pass"] as const) {
    for (const example of checked(examples?.[expected], name)) {
      for (const { name: agent } of agentsNamed(flags, "all")) {
        const outcome = await send(example, { agent, cwd: workspace.project }).then(
          ({ deny, ask, notice }) =>
            ({
              verdict: (deny ?? ask) ? "deny" : "pass",
              reason: deny ?? ask ?? notice ?? null,
            }) as const,
          (error) => ({ verdict: "failure", reason: errorMessage(error) }) as const,
        );
        results.push({ agent, example, expected, ...outcome });
      }
    }
  }
  if (flags.json) printJson({ recipe: name, results });
  else if (results.length === 0) print(idleLine(`${name} loads, and has no examples to try.`));
  else print(...resultLines(results));
  return results.every(({ expected, verdict }) => expected === verdict) ? 0 : 1;
}

function subjectOf(
  workspace: Workspace,
  given: string,
): Pick<Recipe, "name" | "examples"> & {
  send(trial: Trial, settings: TrialSettings): ReturnType<typeof tryRecipe>;
} {
  const [recipe] = /[\\/.]/.test(given) ? [] : recipesNamed(workspace, [given]);
  if (recipe && !isTeams(recipe))
    return { ...recipe, send: (...args) => tryBuiltIn(recipe, ...args) };
  const file = recipe
    ? join(folderOf(workspace, recipe.scope), recipe.file)
    : resolve(workspace.cwd, given);
  if (kindOf(file) !== "file") throw new Refusal(`There is no file ${shown(workspace, file)}.`);
  const { examples } = describeRecipe(workspace, file, "");
  return { name: basename(file, ".mjs"), examples, send: (...args) => tryRecipe(file, ...args) };
}

function checked(examples: unknown = [], recipe: string): Example[] {
  const isExample = (each: unknown): boolean =>
    isObject(each) && [each.bash, each.write, each.read].some((text) => typeof text === "string");
  if (Array.isArray(examples) && examples.every(isExample)) return examples;
  throw new Refusal(
    `${recipe}'s examples must be lists of { bash }, { write } or { read }, each with a text.`,
  );
}

/** One line for each example, and below it what went wrong in which agents. */
function resultLines(results: ExampleResult[]): string[] {
  const lines = firstOfEach(results, ({ example }) => example).flatMap(({ example, expected }) => {
    const wrong = new Map<string, string[]>();
    for (const each of results.filter(
      (result) => result.example === example && result.verdict !== expected,
    )) {
      append(
        wrong,
        { deny: `denied: ${each.reason}`, pass: "passed", failure: `failed: ${each.reason}` }[
          each.verdict
        ],
        each.agent,
      );
    }
    const mark = wrong.size > 0 ? paint.red("✗") : paint.green("✓");
    return [
      `${mark} ${expected}  ${safe(Object.entries(example).flat().join(" "))}`,
      ...Array.from(
        wrong,
        ([what, agents]) => `    ${wrap(safe(`In ${agents.join(", ")} it ${what}`), 4)}`,
      ),
    ];
  });
  return [...lines, `Tried in ${[...new Set(results.map(({ agent }) => agent))].join(", ")}.`];
}
