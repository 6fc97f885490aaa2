import { isDeepStrictEqual } from "node:util";
import { RECIPES } from "../../../recipes/index.ts";
import type { Site } from "../../agents/sites.ts";
import { didYouMean } from "../../base/suggest.ts";
import { UNDO_KEY } from "../../install/config.ts";
import { readFolder } from "../../install/folder.ts";
import type { Installed } from "../../install/inspect.ts";
import { itemsIn, valueProblem } from "../../install/option-values.ts";
import type { OptionsFile } from "../../install/options-file.ts";
import { isFormat1 } from "../../install/scripts.ts";
import { expectation, fits } from "../../run/options.ts";
import type { Recipe } from "../../run/recipe.ts";
import { member, members, type Node } from "../../settings/documents/tree.ts";
import { quote } from "../../settings/field-types.ts";
import type { Finding } from "../finding.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

type Problem = Omit<Finding, "at"> & { offset: number };

/** What is wrong in the hookkit.json of each site that these recipes are at. */
export function optionFindings(installed: Installed[]): Finding[] {
  const files = new Map(installed.map(({ site, optionsFile }) => [site, optionsFile]));
  return [...files].flatMap(([site, file]) => {
    if (!file) return [];
    const strict = installed
      .filter((found) => found.site === site && isFormat1(found.script))
      .map(({ recipe }) => recipe);
    const problems = [
      ...syntaxProblems(file, strict.length > 0),
      ...members(file.root).flatMap((section) => sectionProblems(site, section, strict)),
    ];
    return problems.map(({ offset, ...problem }) => ({
      ...problem,
      at: { file: file.path, text: file.text, offset },
    }));
  });
}

function syntaxProblems(file: OptionsFile, hasFormat1: boolean): Problem[] {
  const { error, conflict, comments, trailingCommas } = file;
  const denial = "the guards of hookkit 0.1 here deny every call";
  if (error) {
    const cost = hasFormat1 ? denial : "the recipes may not run with the options that you meant";
    const fix = conflict
      ? "Resolve it, or keep both sides' options: hookkit update"
      : "Fix the file.";
    return [
      {
        severity: "error",
        offset: error.offset,
        message: `${error.message.replace(/^it\b/, "hookkit.json")}, so ${cost}`,
        fix,
      },
    ];
  }
  const offset = comments[0]?.offset ?? trailingCommas[0];
  if (offset === undefined) return [];
  const what = comments.length > 0 ? "comments" : "trailing commas";
  const cost = hasFormat1
    ? `so ${denial}`
    : "so other tools may fail on this file. The recipes read it";
  const severity = hasFormat1 ? "error" : "warning";
  return [{ severity, offset, message: `JSON has no ${what}, ${cost}`, fix: "Take it out." }];
}

function sectionProblems(site: Site, section: Node & { key: string }, strict: Recipe[]): Problem[] {
  const { key, start: offset } = section;
  const recipe = RECIPES.find(({ name }) => name === key);
  if (!recipe) {
    // A script of that name is a recipe from a later version.
    if (key === UNDO_KEY || readFolder(site.folder).files.has(key)) return [];
    const message = `${quote(key)} is not a recipe, so these options do nothing`;
    const fix = didYouMean(
      key,
      RECIPES.map(({ name }) => name),
    );
    return [{ severity: "warning", offset, message, fix }];
  }
  if (section.kind !== "object") {
    const message = `The options of ${key} must be an object`;
    return [{ severity: "error", offset, message, fix: `See its options: hookkit list ${key}` }];
  }
  return members(section).flatMap(
    (option) => optionProblem(site, recipe, option, strict.includes(recipe)) ?? [],
  );
}

function optionProblem(
  { agent }: Site,
  recipe: Recipe,
  { key, value, start: offset }: Node & { key: string },
  isStrict: boolean,
): Problem | undefined {
  const { name, options } = recipe;
  const spec = Object.hasOwn(options, key) ? options[key] : undefined;
  if (!spec) {
    const message = `${name} ${isStrict ? "cannot run" : "ignores this"}: it has no option ${quote(key)}`;
    const fix = didYouMean(key, Object.keys(options));
    return { severity: isStrict ? "error" : "warning", offset, message, fix };
  }
  const fix = `See its options: hookkit list ${name}`;
  if (!fits(spec, value)) {
    const message = `${name} cannot use this: "${key}" must be ${expectation(spec)}`;
    return { severity: "error", offset, message, fix };
  }
  const invalid = valueProblem(spec, value);
  if (invalid) {
    const message = `${key} of ${name} cannot take ${invalid.fault}`;
    return { severity: "warning", offset, message, fix: invalid.hint ?? fix };
  }
  const why = value === true && agent.entries.unsupportedOptions(recipe)[key];
  if (why) {
    const message = `"${key}" does nothing in ${agent.title}: ${why}`;
    return { severity: "warning", offset, message, fix: "Take it out." };
  }
  const joined = Array.isArray(value) && value.find((item) => itemsIn(spec, item).length > 1);
  if (!joined) return undefined;
  const message = `${quote(joined)} is one pattern with a comma in it`;
  return {
    severity: "info",
    offset,
    message,
    fix: "If you meant several, make each an item of the list.",
  };
}

/** Options that have another value for an earlier agent in the same scope. */
function disagreements(found: Installed, index: number, installed: Installed[]): Finding[] {
  const { recipe, site, options, optionsFile } = found;
  const first = installed
    .slice(0, index)
    .find((other) => other.recipe === recipe && other.site.scope === site.scope);
  if (!first) return [];
  const isForBoth = (key: string): boolean =>
    [site, first.site].every(({ agent }) => !agent.entries.unsupportedOptions(recipe)[key]);
  const keys = Object.keys(options).filter(
    (key) => isForBoth(key) && !isDeepStrictEqual(options[key], first.options[key]),
  );
  if (keys.length === 0) return [];
  const section = member(optionsFile?.root, recipe.name);
  return [
    {
      severity: "info",
      at:
        optionsFile && section
          ? { file: optionsFile.path, text: optionsFile.text, offset: section.start }
          : atEntry(found),
      message: `${recipe.name}'s options differ between ${first.site.agent.title} and ${site.agent.title}: ${keys.join(", ")}`,
      fix: `To set both, run: hookkit add ${recipe.name} --scope ${site.scope} --set ${keys[0]}=…`,
    },
  ];
}

export const recipeOptions: Rule = {
  name: "recipe-options",
  summary: "hookkit.json is broken, or an option in it is wrong",
  check: ({ installed }) => [...optionFindings(installed), ...installed.flatMap(disagreements)],
};
