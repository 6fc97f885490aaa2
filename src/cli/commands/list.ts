import { RECIPES } from "../../../recipes/index.ts";
import type { Recipe } from "../../../recipes/recipe.ts";
import { type Site, sitesOf } from "../../agents/sites.ts";
import { inScope, loadSources } from "../../agents/sources.ts";
import { optionFindings } from "../../doctor/rules/recipe-options.ts";
import { positionIn } from "../../documents/tree.ts";
import { plainCommand } from "../../install/command-line.ts";
import { findInstalled, type Installed } from "../../install/inspect.ts";
import { describeOptions } from "../../install/option-values.ts";
import { droppingFault, type Handler, type Source } from "../../settings/source.ts";
import { switchedOffBy } from "../../settings/switches.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { agentsNamed, type Flags, recipesNamed } from "../flags.ts";
import { paint, print, printJson, safe, warn, wrap } from "../output.ts";
import { hookLines, listed } from "./list-hooks.ts";
import { installationJson, installationLine, showRecipe } from "./list-recipe.ts";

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
  if (recipe) return showRecipe(workspace, recipe, agents, installed, flags);

  const sources = all.filter((source) => inScope(source, flags.scope));
  // An entry that does more than run hookkit's script is shown in full, like a stranger's.
  const own = new Set(
    installed
      .filter(({ state }) => state !== "script missing")
      .flatMap(({ site, handlers }) => handlers.filter((each) => isPlain(workspace, site, each))),
  );
  const hooks = sources.flatMap((source) => listed(workspace, source, all, own));
  const problems = [
    ...sources.flatMap((source) => problemsOf(workspace, source, all)),
    ...[...new Set(installed.map(({ site }) => site))].flatMap((site) =>
      optionsProblems(workspace, site),
    ),
  ];
  const at = (of: Recipe): Installed[] => installed.filter((found) => found.recipe === of);

  if (flags.json) {
    const recipes = RECIPES.map((each) => ({
      name: each.name,
      summary: each.summary,
      defaultScope: each.scope,
      installed: at(each).map((found) => installationJson(workspace, found)),
    }));
    printJson({ recipes, hooks, problems });
    return 0;
  }
  print(
    paint.bold("Recipes"),
    ...RECIPES.flatMap((each) => recipeLines(workspace, each, at(each))),
    "",
  );
  print(hookLines(hooks).join("\n"));
  for (const { file, line, message } of problems) warn(`${file}:${line}: ${message}.`);
  return 0;
}

function isPlain(workspace: Workspace, site: Site, handler: Handler): boolean {
  const plain = plainCommand(workspace, site, handler);
  if (!plain) return false;
  // The command for another system runs too.
  const keys = Object.keys(site.agent.launch.commands({ ...plain.start, launcher: "front" }));
  return keys.every((key) =>
    [undefined, plain.commands[key]].includes(handler.fields[key] as string),
  );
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

function optionsProblems(workspace: Workspace, site: Site): Problem[] {
  return optionFindings(site).map(({ at, message }) => ({
    file: shown(workspace, at.file),
    line: positionIn(at.text, at.offset).line,
    message,
  }));
}

function recipeLines(workspace: Workspace, recipe: Recipe, installed: Installed[]): string[] {
  const name = recipe.name.padEnd(15);
  if (installed.length === 0) return [`  ${paint.dim("·")} ${name}${paint.dim("not installed")}`];
  return installed.flatMap((found, index) => {
    const mark = found.state === "current" ? paint.green("✓") : paint.yellow("!");
    const options = describeOptions(found.stored).join("  ");
    return [
      `  ${mark} ${index === 0 ? name : " ".repeat(15)}${installationLine(workspace, found)}`,
      ...(options ? [`${" ".repeat(19)}${wrap(safe(options), 19)}`] : []),
    ];
  });
}
