import { basename } from "node:path";
import { RECIPES } from "../../../recipes/index.ts";
import { UsageError } from "../../base/refusal.ts";
import { projectOf } from "../../base/state-folder.ts";
import { clock, parseDuration } from "../../base/time.ts";
import type { Installed } from "../../install/inspect.ts";
import { isFormat1 } from "../../install/scripts.ts";
import { endPause, startPause } from "../../run/state/pauses.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { type Flags, recipesNamed } from "../flags.ts";
import { installedHere } from "../installed.ts";
import { doneLine, idleLine, print, printJson, safe, warn } from "../output.ts";
import { changeState } from "../personal.ts";

export interface PauseFlags extends Flags {
  for: string;
}

const LONGEST = "30d";

export async function pause(
  workspace: Workspace,
  names: string[],
  flags: PauseFlags,
): Promise<number> {
  const recipes = recipesNamed(names, flags.all).map(({ name }) => name);
  if (recipes.length === 0) {
    throw new UsageError(
      "Name the recipes to pause, or use --all. `hookkit list` shows what is installed.",
    );
  }
  const length = parseDuration(flags.for, "--for");
  if (length > parseDuration(LONGEST, "--for")) {
    throw new UsageError(`A pause lasts at most ${LONGEST}. For longer, use hookkit remove.`);
  }
  const warnings = cautions(workspace, names, recipes, await installedHere(workspace));
  const until = Date.now() + length;
  changeState(workspace, () => {
    for (const name of recipes) startPause(workspace, name, workspace.project, until);
  });

  const project = projectOf(workspace.project, workspace.home);
  if (flags.json) {
    printJson({ project, paused: recipes, until: new Date(until).toISOString(), warnings });
    return 0;
  }
  const what = flags.all ? "every recipe" : recipes.join(", ");
  const line = `Paused ${what} in ${safe(basename(project))} until ${clock(until)} (${flags.for}), for you only`;
  print(doneLine(line), "  To end it early, run: hookkit resume");
  warnings.forEach(warn);
  return 0;
}

function cautions(
  workspace: Workspace,
  typed: string[],
  paused: string[],
  installed: Installed[],
): string[] {
  const absent = typed.filter((name) => !installed.some(({ recipe }) => recipe.name === name));
  const old = installed.filter(
    ({ recipe, script }) => paused.includes(recipe.name) && isFormat1(script),
  );
  return [
    ...absent.map((name) => `${name} is not installed here.`),
    ...old.map(
      ({ script }) =>
        `${shown(workspace, script.path)} is too old to be paused, so it keeps running. Run: hookkit update`,
    ),
  ];
}

export function resume(workspace: Workspace, names: string[], flags: Flags): number {
  const named = recipesNamed(names, flags.all);
  const resumed = changeState(workspace, () =>
    (named.length > 0 ? named : RECIPES)
      .map(({ name }) => name)
      .filter((name) => endPause(workspace, name, workspace.project)),
  );
  if (flags.json) {
    printJson({ project: projectOf(workspace.project, workspace.home), resumed });
    return 0;
  }
  const what = resumed.length === RECIPES.length ? "every recipe" : resumed.join(", ");
  if (what) print(doneLine(`Resumed ${what}`));
  else if (names.length === 0) print(idleLine("Nothing is paused here."));
  for (const name of names.filter((each) => !resumed.includes(each))) {
    print(idleLine(`${name} is not paused here.`));
  }
  return 0;
}
