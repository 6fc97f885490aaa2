import { DEFAULT_AGENT } from "../../agents/index.ts";
import { folderOf, sitesOf } from "../../agents/sites.ts";
import { inScope, loadShared, loadSources } from "../../agents/sources.ts";
import { optionFindings } from "../../doctor/rules/recipe-options.ts";
import { coversSubfolders, targetOf } from "../../install/entries/command.ts";
import { findInstalled, type Installed, presetOf, recipeNames } from "../../install/installed.ts";
import { absences, describeAbsence, type RecipeProblem } from "../../install/not-running.ts";
import { describeOptions } from "../../install/option-values.ts";
import { knownRecipes } from "../../install/snapshot.ts";
import type { Recipe } from "../../run/recipe.ts";
import { positionIn } from "../../settings/documents/tree.ts";
import { droppingFault, type Source } from "../../settings/source.ts";
import { switchedOffBy } from "../../settings/switches.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { agentsNamed, type Flags, recipesNamed } from "../flags.ts";
import { paint, print, printJson, safe, warn, wrap } from "../output.ts";
import { hookLines, listed, sharedJson, sharedLines } from "./list-hooks.ts";
import { absenceOf, installationJson, installationLine, showRecipe } from "./list-recipe.ts";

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
  const [recipe] = recipesNamed(workspace, name === undefined ? [] : [name]);
  const agents = agentsNamed(flags, "all");
  const all = await loadSources(workspace, agents);
  const installed = findInstalled(workspace, sitesOf(workspace, agents, flags.scope), all);
  const shownRecipes = installed.filter((found) => !recipe || found.recipe.name === recipe.name);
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
  off: RecipeProblem[],
  flags: Flags,
): void {
  const sources = all.filter((source) => inScope(source, flags.scope));
  const covering = all
    .flatMap(({ handlers }) => handlers)
    .filter(
      (handler) =>
        coversSubfolders(handler) &&
        targetOf(workspace, DEFAULT_AGENT, handler) === folderOf(workspace, "project"),
    );
  const own = new Set([...recipeNames(installed).keys(), ...covering]);
  const known = knownRecipes(workspace);
  const width = Math.max(...known.map(({ name }) => name.length)) + 2;
  const hooks = sources.flatMap((source) => listed(workspace, source, all, own));
  const shared = allShared.filter((source) => inScope(source, flags.scope));
  const alsoRun = sharedJson(workspace, shared);
  const problems = [
    ...[...sources, ...shared].flatMap((source) => problemsOf(workspace, source, all)),
    ...optionsProblems(workspace, installed),
  ];
  const at = (of: Recipe): Installed[] =>
    installed.filter((found) => found.recipe.name === of.name);

  if (flags.json) {
    const recipes = known.map((each) => ({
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
    ...known.flatMap((each) => recipeLines(workspace, each.name.padEnd(width), at(each), off)),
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
  name: string,
  installed: Installed[],
  off: RecipeProblem[],
): string[] {
  if (installed.length === 0) return [`  ${paint.dim("·")} ${name}${paint.dim("not installed")}`];
  return installed.flatMap((found, index) => {
    const mark =
      found.state === "current" && !absenceOf(found, off) ? paint.green("✓") : paint.yellow("!");
    const options = Object.entries(found.stored)
      .flatMap(([key, value]) => {
        const preset = presetOf(found, key);
        return describeOptions({ [key]: value }).map((pair) =>
          preset ? `${pair} (${preset})` : pair,
        );
      })
      .join("  ");
    return [
      `  ${mark} ${index === 0 ? name : " ".repeat(name.length)}${installationLine(workspace, found, off)}`,
      ...(options ? [`${" ".repeat(name.length + 4)}${wrap(safe(options), name.length + 4)}`] : []),
    ];
  });
}
