// What every recipe sees of hookkit. Installed, this is lib/runtime.

export { builtin } from "../base/builtin.ts";
export { append, once, remembered } from "../base/collections.ts";
export type { Effect } from "../base/effect.ts";
export { attempt, errorCode, errorMessage } from "../base/errors.ts";
export {
  isInside,
  isLink,
  isSamePath,
  kindOf,
  makeFolder,
  readIfAble,
  readText,
  realDisk,
  upward,
  within,
} from "../base/files.ts";
export { git, NO_SIDE_EFFECTS, unquotedName } from "../base/git.ts";
export { currentBranch, findGitTree, type GitTree } from "../base/git-tree.ts";
export { isObject, type JsonObject, parseObject } from "../base/json.ts";
export { BELOW, bestGuess, FRESH, isKnown, readable, UNKNOWN } from "../base/marks.ts";
export { baseName, forwardSlashes, locate, programName } from "../base/paths.ts";
export { privateFolder } from "../base/private-folder.ts";
export { endGroup, OWN_GROUP } from "../base/process-group.ts";
export { type Environment, isExecutable } from "../base/programs.ts";
export { type Lookup, realPath, resolvePath } from "../base/real-path.ts";
export { sha256 } from "../base/sha256.ts";
export { excerpt, plural, singleQuoted } from "../base/text.ts";
export { wildcard } from "../base/wildcard.ts";
export { type Answer, type Answers, tellUser } from "./answers.ts";
export { type Bases, pathBelow } from "./bases.ts";
export { basesOf, editChanges, quoted, startOf, toolPath } from "./calls.ts";
export type { Context } from "./context.ts";
export type * from "./events.ts";
export {
  defineGuardHook,
  defineHook,
  type GuardContext,
  type GuardHook,
  type Objection,
  type RecipeHook,
} from "./hook.ts";
export { KEEP_FOLDER } from "./keep-alive.ts";
export type { OptionSpecs, Options } from "./options.ts";
export { usePermission } from "./personal/permissions.ts";
export {
  discard,
  personalFiles,
  personalFolder,
  projectOf,
  stateFolder,
  type User,
} from "./personal/state-folder.ts";
export {
  defineGuard,
  defineRecipe,
  type ListedRule,
  type Obstacle,
  type Recipe,
} from "./recipe.ts";
export { runHook } from "./run-hook.ts";
export { readOptions } from "./stored-options.ts";
export { OFF_VARIABLE } from "./switched-off.ts";
export type { Reply, SettingsWatch, Surroundings, Watched, Wire } from "./wire.ts";
