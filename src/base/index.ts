// The plumbing that built-in recipes may use.

export { append, once, remembered } from "./collections.ts";
export { attempt, errorCode, errorMessage } from "./errors.ts";
export { decodeNames, foldCase } from "./file-names.ts";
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
export { git, unquotedName } from "./git.ts";
export { currentBranch, findGitTree, type GitTree } from "./git-tree.ts";
export { isObject, type JsonObject, objectIn, parseObject, stringsIn } from "./json.ts";
export { BELOW, bestGuess, FRESH, isKnown, readable, UNKNOWN } from "./marks.ts";
export { ignoredByFile, pathMatcher } from "./path-matcher.ts";
export { type Bases, baseName, forwardSlashes, locate, pathBelow, programName } from "./paths.ts";
export { type Environment, endGroup, isExecutable, isOnPath, OWN_GROUP } from "./programs.ts";
export { type Lookup, realPath, resolvePath, speller } from "./real-path.ts";
export { sha256 } from "./sha256.ts";
export {
  DAY_MS,
  discard,
  discardOld,
  personalFolder,
  privateFolder,
  projectOf,
  stateFolder,
  type User,
} from "./state-folder.ts";
export { asEscape, excerpt, plural, shellWord, singleQuoted } from "./text.ts";
export { wildcard } from "./wildcard.ts";
