import { RECIPES } from "../../../recipes/index.ts";
import type { Site } from "../../agents/sites.ts";
import { didYouMean } from "../../base/suggest.ts";
import type { Finding } from "../../checks/finding.ts";
import { member, members } from "../../documents/tree.ts";
import { UNDO_KEY } from "../../install/config.ts";
import { optionsPath, readOptionsFile } from "../../install/inspect.ts";
import { optionProblems } from "../../runtime/options.ts";
import { quote } from "../../settings/field-types.ts";
import type { Rule } from "../rule.ts";

export function optionFindings(site: Site): Finding[] {
  const document = readOptionsFile(site);
  if (!document) return [];
  const report = (
    severity: Finding["severity"],
    offset: number,
    message: string,
    fix: string,
  ): Finding => ({
    severity,
    at: { file: optionsPath(site), text: document.text, offset },
    message,
    fix,
  });
  if (document.error) {
    const message = `No recipe here can read its options, and a guard then denies every call: ${document.error.message}`;
    return [report("error", document.error.offset, message, "Mend the file.")];
  }
  return members(document.root).flatMap((section) => {
    const recipe = RECIPES.find(({ name }) => name === section.key);
    if (section.key === UNDO_KEY) return [];
    if (!recipe) {
      const hint = didYouMean(
        section.key,
        RECIPES.map(({ name }) => name),
      );
      return report(
        "warning",
        section.start,
        `${quote(section.key)} is not a recipe, so these options do nothing`,
        hint,
      );
    }
    const wrong = optionProblems(recipe.options, section.value).map(({ key = "", problem }) => {
      const { start } = member(section, key) ?? section;
      return report(
        "error",
        start,
        `${recipe.name} cannot run: ${problem}`,
        `See its options: hookkit list ${recipe.name}`,
      );
    });
    const unsupported = Object.entries(site.agent.entries.unsupportedOptions).flatMap(
      ([key, why]) => {
        const node = member(section, key);
        const message = `"${key}" does nothing in ${site.agent.title}: ${why}`;
        return node?.value === true ? report("warning", node.start, message, "Take it out.") : [];
      },
    );
    return [...wrong, ...unsupported];
  });
}

export const recipeOptions: Rule = {
  name: "recipe-options",
  summary: "hookkit.json is broken, or an option in it is wrong",
  check: ({ installed }) => [...new Set(installed.map(({ site }) => site))].flatMap(optionFindings),
};
