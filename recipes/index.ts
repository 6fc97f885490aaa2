import type { Recipe } from "../src/api.ts";
import { blockCommands } from "./block-commands/recipe.ts";
import { blockRmRf } from "./block-rm-rf/recipe.ts";
import { format } from "./format/recipe.ts";
import { missingFormatter, missingPrettier } from "./format/survey.ts";
import { gitContext } from "./git-context/recipe.ts";
import { logBash } from "./log-bash/recipe.ts";
import { notify } from "./notify/recipe.ts";
import { prettier } from "./prettier/recipe.ts";
import { protectFiles } from "./protect-files/recipe.ts";
import { protectSecrets } from "./protect-secrets/recipe.ts";
import { protectWork } from "./protect-work/recipe.ts";
import { testsOnStop } from "./tests-on-stop/recipe.ts";
import { trackSessions } from "./track-sessions/recipe.ts";

// The packs bring in the whole shell analysis, which most commands do not need.
const rules: NonNullable<typeof blockCommands.rules> = async (options) =>
  (await import("./block-commands/in-force.ts")).listedRules(options);

export const RECIPES: Recipe[] = [
  notify,
  // Given here, the search of the whole project stays out of the installed scripts.
  { ...prettier, obstacle: missingPrettier },
  { ...format, obstacle: missingFormatter },
  protectWork,
  protectFiles,
  blockRmRf,
  protectSecrets,
  { ...blockCommands, rules },
  logBash,
  testsOnStop,
  gitContext,
  trackSessions,
];
