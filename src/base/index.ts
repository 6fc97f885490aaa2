// The plumbing that built-in recipes may use.

export { type Bases, pathBelow } from "./bases.ts";
export { append, once, remembered } from "./collections.ts";
export type { Effect } from "./effect.ts";
export { attempt, errorCode, errorMessage } from "./errors.ts";
export { decodeNames, foldCase, hasHeldBytes, onDisk } from "./file-names.ts";
export {
  isInside,
  isLink,
  isSamePath,
  kindOf,
  makeFolder,
  readIfAble,
  readText,
  realDisk,
  statsOf,
  upward,
} from "./files.ts";
export { HOME_CACHES, isGenerated, isGeneratedFolder, isLogFolder } from "./generated.ts";
export { git, NO_SIDE_EFFECTS, unquotedName } from "./git.ts";
export { currentBranch, findGitTree, type GitTree } from "./git-tree.ts";
export { isObject, type JsonObject, objectIn, parseObject, stringsIn } from "./json.ts";
export { BELOW, bestGuess, FRESH, isKnown, readable, UNKNOWN } from "./marks.ts";
export { ignoredByFile, pathMatcher } from "./path-matcher.ts";
export { baseName, forwardSlashes, locate, programName } from "./paths.ts";
export { privateFolder } from "./private-folder.ts";
export { endGroup, OWN_GROUP } from "./process-group.ts";
export { type Environment, isExecutable, isOnPath } from "./programs.ts";
export { type Lookup, realPath, resolvePath, speller } from "./real-path.ts";
export { sha256 } from "./sha256.ts";
export {
  DAY_MS,
  discard,
  discardOld,
  personalFiles,
  personalFolder,
  projectOf,
  stateFolder,
  type User,
} from "./state-folder.ts";
export { asEscape, excerpt, plural, shellWord, singleQuoted } from "./text.ts";
export { wildcard } from "./wildcard.ts";
