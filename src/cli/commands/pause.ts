import { basename } from "node:path";
import { UsageError } from "../../base/errors.ts";
import { projectOf } from "../../base/state-folder.ts";
import { named } from "../../base/suggest.ts";
import { clock, parseDuration } from "../../base/time.ts";
import { endPause, startPause } from "../../run/state/pauses.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { commandName, doneLine, idleLine, print, printJson, safe, warn } from "../output.ts";
import type { InUse } from "../personal.ts";
import { changeState, recipesInUse } from "../personal.ts";

export interface PauseFlags extends Flags {
  for: string;
}

const LONGEST = "30d";

export function pause(
  workspace: Workspace,
  names: string[],
  flags: PauseFlags,
  builtIn: string[],
): number {
  const inUse = recipesInUse(workspace);
  const recipes = pausable(names, flags.all, builtIn, inUse);
  if (recipes.length === 0) {
    throw new UsageError(
      `Name the recipes to pause, or use --all. Installed here: ${[...new Set(inUse.map(({ name }) => name))].join(", ") || "none"}.`,
    );
  }
  const length = parseDuration(flags.for, "--for");
  if (length > parseDuration(LONGEST, "--for")) {
    throw new UsageError(`A pause lasts at most ${LONGEST}. For longer, use hookkit remove.`);
  }
  const warnings = cautions(workspace, names, recipes, inUse);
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
  print(doneLine(line), `  To end it early, run: ${commandName()} resume`);
  warnings.forEach(warn);
  return 0;
}

/** A team's recipe can be paused by the name of its file, however broken that is. */
function pausable(names: string[], all = false, builtIn: string[], inUse: InUse[]): string[] {
  const known = [...new Set([...builtIn, ...inUse.map(({ name }) => name)])];
  named(
    "recipe",
    known.map((name) => ({ name })),
    names,
  );
  if (all && names.length > 0) throw new UsageError("Give recipe names or --all, not both.");
  return all ? known : [...new Set(names)];
}

function cautions(
  workspace: Workspace,
  typed: string[],
  paused: string[],
  inUse: InUse[],
): string[] {
  const absent = typed.filter((name) => !inUse.some((each) => each.name === name));
  const old = inUse.flatMap(({ name, tooOld }) => (paused.includes(name) && tooOld) || []);
  return [
    ...absent.map((name) => `${name} is not installed here.`),
    ...old.map(
      (script) =>
        `${shown(workspace, script)} is too old to be paused, so it keeps running. Run: hookkit update`,
    ),
  ];
}

export function resume(
  workspace: Workspace,
  names: string[],
  flags: Flags,
  builtIn: string[],
): number {
  const asked = pausable(names, flags.all || names.length === 0, builtIn, recipesInUse(workspace));
  const resumed = changeState(workspace, () =>
    asked.filter((name) => endPause(workspace, name, workspace.project)),
  );
  if (flags.json) {
    printJson({ project: projectOf(workspace.project, workspace.home), resumed });
    return 0;
  }
  const what = resumed.length >= builtIn.length ? "every recipe" : resumed.join(", ");
  if (what) print(doneLine(`Resumed ${what}`));
  else if (names.length === 0) print(idleLine("Nothing is paused here."));
  for (const name of names.filter((each) => !resumed.includes(each))) {
    print(idleLine(`${name} is not paused here.`));
  }
  return 0;
}
