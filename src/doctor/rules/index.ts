import { OVERRIDES_FILE } from "../overrides.ts";
import type { Rule } from "../rule.ts";
import { approvesEverything } from "./approves-everything.ts";
import { asyncGuard } from "./async-guard.ts";
import { badShebang } from "./bad-shebang.ts";
import { bashism } from "./bashism.ts";
import { CLAUDE_RULES } from "./claude/index.ts";
import { CODEX_RULES } from "./codex/index.ts";
import { COPILOT_RULES } from "./copilot.ts";
import { CURSOR_RULES } from "./cursor.ts";
import { downloadToShell } from "./download-to-shell.ts";
import { duplicateHook } from "./duplicate-hook.ts";
import { emptyListOverridesNothing } from "./empty-list-overrides-nothing.ts";
import { GEMINI_RULES } from "./gemini.ts";
import { guardSelfTest } from "./guard-self-test.ts";
import { hookNotTrusted } from "./hook-not-trusted.ts";
import { hooksSwitchedOff } from "./hooks-switched-off.ts";
import { loadFaults } from "./load-faults.ts";
import { matcherIgnored } from "./matcher-ignored.ts";
import { matcherNeverMatches } from "./matcher-never-matches.ts";
import { moduleKind } from "./module-kind.ts";
import { personalPath } from "./personal-path.ts";
import { presetEdited, presetLoosened } from "./presets.ts";
import { programNotFound } from "./program-not-found.ts";
import {
  recipeChanged,
  recipeEntry,
  recipeNoEntry,
  recipeNotLoaded,
  recipeNotReady,
  recipeNotShared,
  recipeOutdated,
  recipePaused,
  recipeScript,
  recipeTwice,
} from "./recipe-install.ts";
import { recipeOptions } from "./recipe-options.ts";
import { requiredRecipe } from "./required-recipe.ts";
import { scriptMissing } from "./script-missing.ts";
import { scriptNotExecutable } from "./script-not-executable.ts";
import { sharedFile } from "./shared-file.ts";
import { shellSyntax } from "./shell-syntax.ts";
import { timeoutInMilliseconds } from "./timeout-in-milliseconds.ts";
import { variableNeverSet } from "./variable-never-set.ts";
import { xargsSplitsPath } from "./xargs-splits-path.ts";

/** The rules that hold for every agent. Each agent adds its own. */
export const RULES: Rule[] = [
  // First, so that its processes run while the other rules work.
  guardSelfTest,
  ...loadFaults,
  hooksSwitchedOff,
  sharedFile,
  matcherNeverMatches,
  matcherIgnored,
  timeoutInMilliseconds,
  shellSyntax,
  bashism,
  scriptMissing,
  scriptNotExecutable,
  badShebang,
  programNotFound,
  personalPath,
  variableNeverSet,
  moduleKind,
  xargsSplitsPath,
  duplicateHook,
  emptyListOverridesNothing,
  asyncGuard,
  approvesEverything,
  downloadToShell,
  hookNotTrusted,
  recipeScript,
  recipeChanged,
  recipeNoEntry,
  recipeNotLoaded,
  presetEdited,
  presetLoosened,
  recipeOutdated,
  recipePaused,
  recipeEntry,
  recipeOptions,
  recipeNotReady,
  recipeNotShared,
  recipeTwice,
  requiredRecipe,
];

/** The rules that hold for one agent, by its name. */
export const AGENT_RULES: Record<string, Rule[]> = {
  claude: CLAUDE_RULES,
  codex: CODEX_RULES,
  gemini: GEMINI_RULES,
  copilot: COPILOT_RULES,
  cursor: CURSOR_RULES,
};

/** The name of every rule, whichever agents it serves, with its summary. */
export const RULE_SUMMARIES: ReadonlyMap<string, string> = new Map(
  [
    ...RULES,
    ...Object.values(AGENT_RULES).flat(),
    { name: "bad-override", summary: `${OVERRIDES_FILE} has a mistake` },
  ].map(({ name, summary }) => [name, summary]),
);
