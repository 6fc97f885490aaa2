import type { Recipe } from "../src/api.ts";
import blockCommands from "./block-commands/index.ts";
import blockRmRf from "./block-rm-rf/index.ts";
import context from "./context/index.ts";
import format from "./format/index.ts";
import gitContext from "./git-context/index.ts";
import logBash from "./log-bash/index.ts";
import notify from "./notify/index.ts";
import prettier from "./prettier/index.ts";
import protectFiles from "./protect-files/index.ts";
import protectSecrets from "./protect-secrets/index.ts";
import protectWork from "./protect-work/index.ts";
import testsOnStop from "./tests-on-stop/index.ts";
import trackSessions from "./track-sessions/index.ts";

/** In the order in which they run: secrets are masked before a formatter can take up the time. */
export const RECIPES: Recipe[] = [
  protectWork,
  protectFiles,
  protectSecrets,
  blockCommands,
  blockRmRf,
  format,
  prettier,
  testsOnStop,
  gitContext,
  context,
  logBash,
  trackSessions,
  notify,
];
export { packageManagerOf } from "./package-manager.ts";
