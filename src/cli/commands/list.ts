import { RECIPES } from "../../../recipes/index.ts";
import { sitesOf } from "../../agents/sites.ts";
import { inScope, loadShared, loadSources } from "../../agents/sources.ts";
import { optionFindings } from "../../doctor/rules/recipe-options.ts";
import { findInstalled, type Installed, recipeNames } from "../../install/inspect.ts";
import { type Absence, absences, describeAbsence } from "../../install/not-running.ts";
import { describeOptions } from "../../install/option-values.ts";
import type { Recipe } from "../../run/recipe.ts";
import { positionIn } from "../../settings/documents/tree.ts";
import { droppingFault, type Source } from "../../settings/source.ts";
import { switchedOffBy } from "../../settings/switches.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { agentsNamed, type Flags, recipesNamed } from "../flags.ts";
import { paint, print, printJson, safe, warn, wrap } from "../output.ts";
import { hookLines, listed, sharedJson, sharedLines } from "./list-hooks.ts";
import { absenceOf, installationJson, installationLine, showRecipe } from "./list-recipe.ts";

const NAME_WIDTH = Math.max(...RECIPES.map(({ name }) => name.length)) + 2;

interface Problem {
  file: string;
  line: number;
  message: string;
}

export async function list(
  workspace: Workspace,
  name: string | undefined,
  flags: Flags,
): Promise<number> {
  const [recipe] = recipesNamed(name === undefined ? [] : [name]);
  const agents = agentsNamed(flags, "all");
  const all = await loadSources(workspace, agents);
  const installed = findInstalled(workspace, sitesOf(workspace, agents, flags.scope), all);
  const shownRecipes = installed.filter((found) => !recipe || found.recipe === recipe);
  const off = absences(workspace, shownRecipes, all);
  if (recipe) await showRecipe(workspace, recipe, agents, shownRecipes, off, flags);
  else showAll(workspace, all, await loadShared(workspace, agents, all), installed, off, flags);
  if (flags.json) return 0;
  if (recipe) optionsProblems(workspace, shownRecipes).forEach(warnOf);
  off.map(describeAbsence).forEach(warn);
  return 0;
}

function showAll(
  workspace: Workspace,
  all: Source[],
  allShared: Source[],
  installed: Installed[],
  off: Absence[],
  flags: Flags,
): void {
  const sources = all.filter((source) => inScope(source, flags.scope));
  const own = new Set(recipeNames(workspace, installed).keys());
  const hooks = sources.flatMap((source) => listed(workspace, source, all, own));
  const shared = allShared.filter((source) => inScope(source, flags.scope));
  const alsoRun = sharedJson(workspace, shared);
  const problems = [
    ...[...sources, ...shared].flatMap((source) => problemsOf(workspace, source, all)),
    ...optionsProblems(workspace, installed),
  ];
  const at = (of: Recipe): Installed[] => installed.filter((found) => found.recipe === of);

  if (flags.json) {
    const recipes = RECIPES.map((each) => ({
      name: each.name,
      summary: each.summary,
      defaultScope: each.scope,
      installed: at(each).map((found) => installationJson(workspace, found, off)),
    }));
    printJson({ recipes, hooks, alsoRun, problems });
    return;
  }
  print(
    paint.bold("Recipes"),
    ...RECIPES.flatMap((each) => recipeLines(workspace, each, at(each), off)),
    paint.dim("  To see what one does, and its options, run: hookkit list <recipe>"),
    "",
  );
  print([...hookLines(hooks), ...sharedLines(alsoRun)].join("\n"));
  problems.forEach(warnOf);
}

function warnOf({ file, line, message }: Problem): void {
  warn(`${file}:${line}: ${message}.`);
}

function problemsOf(workspace: Workspace, source: Source, all: Source[]): Problem[] {
  const problem = (offset: number, message: string): Problem[] => [
    { file: shown(workspace, source.file), line: positionIn(source.text, offset).line, message },
  ];
  const fault =
    droppingFault(source) ?? source.faults.find(({ rule }) => rule === "unreadable-file");
  if (fault) {
    const cost = source.root
      ? `, so ${source.agent.title} drops the file`
      : ", so its hooks are not listed";
    return problem(fault.offset, fault.message + cost);
  }
  const off = switchedOffBy(source, all);
  return off?.source === source ? problem(off.node.start, `${off.text} switches hooks off`) : [];
}

function optionsProblems(workspace: Workspace, installed: Installed[]): Problem[] {
  return optionFindings(installed)
    .filter(({ severity }) => severity !== "info")
    .map(({ at, message }) => ({
      file: shown(workspace, at.file),
      line: positionIn(at.text, at.offset).line,
      message,
    }));
}

function recipeLines(
  workspace: Workspace,
  recipe: Recipe,
  installed: Installed[],
  off: Absence[],
): string[] {
  const name = recipe.name.padEnd(NAME_WIDTH);
  if (installed.length === 0) return [`  ${paint.dim("·")} ${name}${paint.dim("not installed")}`];
  return installed.flatMap((found, index) => {
    const mark =
      found.state === "current" && !absenceOf(found, off) ? paint.green("✓") : paint.yellow("!");
    const options = describeOptions(found.stored).join("  ");
    return [
      `  ${mark} ${index === 0 ? name : " ".repeat(NAME_WIDTH)}${installationLine(workspace, found, off)}`,
      ...(options ? [`${" ".repeat(NAME_WIDTH + 4)}${wrap(safe(options), NAME_WIDTH + 4)}`] : []),
    ];
  });
}
