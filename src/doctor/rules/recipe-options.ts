import { join } from "node:path";
import { RECIPES } from "../../../recipes/index.ts";
import type { Agent } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/index.ts";
import { sitesOf } from "../../agents/sites.ts";
import { firstOfEach, once, remembered } from "../../base/collections.ts";
import { didYouMean } from "../../base/suggest.ts";
import type { Folder } from "../../install/folder.ts";
import { readFolder, textOf } from "../../install/folder.ts";
import type { Installed } from "../../install/installed.ts";
import { itemsIn, valueProblem } from "../../install/option-values.ts";
import { presetsOf } from "../../install/presets/preset.ts";
import { configFileIn, isTeams, teamRecipesIn } from "../../install/snapshot.ts";
import type { ConfigFile } from "../../run/config.ts";
import { CONFIG_FILE } from "../../run/config.ts";
import { expectation, fits, OUTSIDE_SANDBOX, SECTION_KEYS } from "../../run/options.ts";
import type { Recipe } from "../../run/recipe.ts";
import { parseJson } from "../../settings/documents/json.ts";
import { parseSides } from "../../settings/documents/merge.ts";
import type { Node } from "../../settings/documents/tree.ts";
import { member, members } from "../../settings/documents/tree.ts";
import { quote } from "../../settings/field-types.ts";
import type { Scope } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Finding, Place } from "../finding.ts";
import type { Rule } from "../rule.ts";

type Problem = Omit<Finding, "at"> & { offset: number };

/** hookkit's folder in each scope that is to be reported on, with its hookkit.json. */
export function foldersOf(
  workspace: Workspace,
  agents: Agent[],
  covers: (scope: Scope) => boolean,
): { scope: Scope; folder: Folder; file: ConfigFile | undefined }[] {
  const sites = firstOfEach(sitesOf(workspace, agents), ({ scope }) => scope).filter(({ scope }) =>
    covers(scope),
  );
  return sites.map(({ scope, folder: path }) => {
    const folder = folderIn(workspace)(path);
    return { scope, folder, file: configFileIn(folder) };
  });
}

const folderIn = once((_workspace: Workspace) => remembered(readFolder));

export function inConfig({ path }: Folder, file: ConfigFile | undefined, ...keys: string[]): Place {
  return {
    file: join(path, CONFIG_FILE),
    text: file?.text ?? "",
    offset: member(file?.root, ...keys)?.start ?? 0,
  };
}

/** What is wrong in the hookkit.json of the folders that these recipes are in. */
export function optionFindings(installed: Installed[]): Finding[] {
  return firstOfEach(installed, ({ folder }) => folder.path).flatMap(({ folder, site, config }) =>
    findingsIn(folder, site.scope, !config),
  );
}

/** An earlier format had the recipes at the top of the file. */
function findingsIn(folder: Folder, scope: Scope, isOld: boolean): Finding[] {
  const text = textOf(folder, CONFIG_FILE);
  const file = isOld
    ? { ...parseJson(text ?? ""), sides: parseSides(text ?? "") }
    : configFileIn(folder);
  const recipes = [...RECIPES, ...teamRecipesIn(folder, scope)];
  const sections = members(isOld ? file?.root : member(file?.root, "recipes")).filter(
    ({ key }) => key !== "_undo",
  );
  const missing: Problem = {
    severity: "error",
    offset: 0,
    message: `${CONFIG_FILE} is missing, so only the guards run, with their defaults`,
    fix: "Restore it with git.",
  };
  const problems = file
    ? [
        ...syntaxProblems(file),
        ...agentProblems(isOld ? undefined : member(file.root, "agents")),
        ...sections.flatMap((section) => sectionProblems(folder, recipes, section, isOld)),
        ...(scope === "project" ? sections.flatMap(personalOptions) : []),
      ]
    : [missing];
  return problems.map(({ offset, ...problem }) => ({
    ...problem,
    at: { file: join(folder.path, CONFIG_FILE), text: text ?? "", offset },
  }));
}

/** A misspelt option in a preset leaves every project that has it without that rule. */
function presetFindings(folder: Folder, scope: Scope, file: ConfigFile | undefined): Finding[] {
  const recipes = [...RECIPES, ...teamRecipesIn(folder, scope)];
  return presetsOf(file?.config).flatMap(([name]) => {
    const path = `presets/${name}/${CONFIG_FILE}`;
    const text = textOf(folder, path) ?? "";
    return members(member(parseJson(text).root, "recipes"))
      .flatMap((section) => sectionProblems(folder, recipes, section, false))
      .map(({ offset, ...problem }) => ({
        ...problem,
        fix: `${problem.fix} Change it at the preset's source, and run: hookkit update --latest`,
        at: { file: join(folder.path, path), text, offset },
      }));
  });
}

function syntaxProblems({
  error,
  sides,
  comments,
  trailingCommas,
}: Omit<ConfigFile, "config">): Problem[] {
  if (error) {
    const message = `${error.message.replace(/^it\b/, CONFIG_FILE)}, so the recipes may not run with the options that you meant`;
    const fix = sides ? "Resolve it, or keep both sides' options: hookkit update" : "Fix the file.";
    return [{ severity: "error", offset: error.offset, message, fix }];
  }
  const offset = comments[0]?.offset ?? trailingCommas[0];
  if (offset === undefined) return [];
  const message = `JSON has no ${comments.length > 0 ? "comments" : "trailing commas"}, so other tools may fail on this file. The recipes read it`;
  return [{ severity: "warning", offset, message, fix: "Take it out." }];
}

function personalOptions(section: Node & { key: string }): Problem[] {
  return members(section)
    .filter(({ key, value }) => key in OUTSIDE_SANDBOX && value === true)
    .map(({ key, start: offset }) => ({
      severity: "warning",
      offset,
      message: `${section.key} ignores this: ${key} is each person's own choice`,
      fix: `Take it out. To set it for yourself: hookkit add ${section.key} --scope local --set ${key}=true`,
    }));
}

function agentProblems(node: Node | undefined): Problem[] {
  const names = AGENTS.map(({ name }) => name);
  if (node && node.kind !== "array")
    return [
      {
        severity: "error",
        offset: node.start,
        message: '"agents" must be a list',
        fix: didYouMean("", names),
      },
    ];
  return (node?.children ?? [])
    .filter(({ value }) => !names.includes(String(value)))
    .map(({ value, start: offset }) => ({
      severity: "warning",
      offset,
      message: `${quote(String(value))} is not an agent`,
      fix: didYouMean(String(value), names),
    }));
}

function sectionProblems(
  folder: Folder,
  recipes: Recipe[],
  section: Node & { key: string },
  isOld: boolean,
): Problem[] {
  const { key, start: offset } = section;
  const recipe = recipes.find(({ name }) => name === key);
  if (section.value === false) return [];
  if (!recipe) {
    // A file of that name is a recipe from a later version.
    if (folder.files.has(isOld ? key : `recipes/${key}`)) return [];
    const message = `${quote(key)} is not a recipe${isOld ? ", so these options do nothing" : " and has no file, so it is skipped"}`;
    return [
      {
        severity: "warning",
        offset,
        message,
        fix: didYouMean(
          key,
          recipes.map(({ name }) => name),
        ),
      },
    ];
  }
  if (section.kind !== "object") {
    return [
      {
        severity: "error",
        offset,
        message: `The options of ${key} must be an object`,
        fix: `See its options: hookkit list ${key}`,
      },
    ];
  }
  if (isTeams(recipe) && !recipe.isNoted) return [];
  const options = [section, ...members(member(section, "perAgent"))]
    .flatMap(members)
    .filter(({ key }) => !SECTION_KEYS.includes(key) && !(isOld && key === "launcher"));
  return [
    ...agentProblems(member(section, "agents")),
    ...options.flatMap((option) => optionProblem(recipe, option) ?? []),
  ];
}

function optionProblem(
  recipe: Recipe,
  { key, value, start: offset }: Node & { key: string },
): Problem | undefined {
  const { name, options } = recipe;
  const spec = Object.hasOwn(options, key) ? options[key] : undefined;
  if (!spec) {
    return {
      severity: "warning",
      offset,
      message: `${name} ignores this: it has no option ${quote(key)}`,
      fix: didYouMean(key, Object.keys(options)),
    };
  }
  const fix = `See its options: hookkit list ${name}`;
  if (!fits(spec, value)) {
    return {
      severity: "error",
      offset,
      message: `${name} cannot use this: "${key}" must be ${expectation(spec)}`,
      fix,
    };
  }
  const invalid = valueProblem(recipe, key, value);
  if (invalid)
    return {
      severity: "warning",
      offset,
      message: `${key} of ${name} cannot take ${invalid.fault}`,
      fix: invalid.hint ?? fix,
    };
  const joined = Array.isArray(value) && value.find((item) => itemsIn(spec, item).length > 1);
  if (!joined) return undefined;
  return {
    severity: "info",
    offset,
    message: `${quote(joined)} is one pattern with a comma in it`,
    fix: "If you meant several, make each an item of the list.",
  };
}

export const recipeOptions: Rule = {
  name: "recipe-options",
  summary: "hookkit.json is broken, or an option in it is wrong",
  check: ({ workspace, agents, covers, installed }) => [
    ...foldersOf(workspace, agents, covers)
      .filter(({ folder, file }) => file || folder.files.has("run"))
      .flatMap(({ folder, scope, file }) => [
        ...findingsIn(folder, scope, false),
        ...presetFindings(folder, scope, file),
      ]),
    ...optionFindings(installed.filter(({ config }) => !config)),
  ],
};
