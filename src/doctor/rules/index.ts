import type { Rule } from "../rule.ts";
import { answerIgnored } from "./answer-ignored.ts";
import { approvesEverything } from "./approves-everything.ts";
import { asyncGuard } from "./async-guard.ts";
import { badShebang } from "./bad-shebang.ts";
import { bashism } from "./bashism.ts";
import { denyRuleDoesNothing } from "./deny-rule-does-nothing.ts";
import { downloadToShell } from "./download-to-shell.ts";
import { duplicateHook } from "./duplicate-hook.ts";
import { execForm } from "./exec-form.ts";
import { fieldNeverSent } from "./field-never-sent.ts";
import { fileNeverRead } from "./file-never-read.ts";
import { guardExits1 } from "./guard-exits-1.ts";
import { guardSelfTest } from "./guard-self-test.ts";
import { hookNotTrusted } from "./hook-not-trusted.ts";
import { hooksSwitchedOff } from "./hooks-switched-off.ts";
import { ifNeverHolds } from "./if-never-holds.ts";
import { loadFaults } from "./load-faults.ts";
import { matcherIgnored } from "./matcher-ignored.ts";
import { matcherNeverMatches } from "./matcher-never-matches.ts";
import { personalPath } from "./personal-path.ts";
import { programNotFound } from "./program-not-found.ts";
import { recipeEntry } from "./recipe-entry.ts";
import { recipeNoEntry } from "./recipe-no-entry.ts";
import { recipeNotReady } from "./recipe-not-ready.ts";
import { recipeNotShared } from "./recipe-not-shared.ts";
import { recipeOptions } from "./recipe-options.ts";
import { recipeOutdated } from "./recipe-outdated.ts";
import { recipeScript } from "./recipe-script.ts";
import { recipeTwice } from "./recipe-twice.ts";
import { relativePath } from "./relative-path.ts";
import { requiredRecipe } from "./required-recipe.ts";
import { scriptMissing } from "./script-missing.ts";
import { scriptNotExecutable } from "./script-not-executable.ts";
import { shellSyntax } from "./shell-syntax.ts";
import { stopNeverYields } from "./stop-never-yields.ts";
import { timeoutInMilliseconds } from "./timeout-in-milliseconds.ts";
import { variableNeverSet } from "./variable-never-set.ts";
import { variableQuoting } from "./variable-quoting.ts";

export const RULES: Rule[] = [
  // First, so that its processes run while the other rules work.
  guardSelfTest,
  ...loadFaults,
  fileNeverRead,
  hooksSwitchedOff,
  denyRuleDoesNothing,
  matcherNeverMatches,
  matcherIgnored,
  ifNeverHolds,
  timeoutInMilliseconds,
  shellSyntax,
  bashism,
  scriptMissing,
  scriptNotExecutable,
  badShebang,
  programNotFound,
  relativePath,
  personalPath,
  variableQuoting,
  variableNeverSet,
  execForm,
  duplicateHook,
  guardExits1,
  asyncGuard,
  stopNeverYields,
  answerIgnored,
  fieldNeverSent,
  approvesEverything,
  downloadToShell,
  hookNotTrusted,
  recipeScript,
  recipeNoEntry,
  recipeOutdated,
  recipeEntry,
  recipeOptions,
  recipeNotReady,
  recipeNotShared,
  recipeTwice,
  requiredRecipe,
];
