/** git's own commands that destroy no work. One that is neither here nor judged may be an alias. */
export const HARMLESS =
  `add archive bisect blame bundle cat-file check-ignore cherry clone commit config describe diff
  diff-index diff-tree for-each-ref format-patch fsck gc grep hash-object help init log ls-files
  ls-remote ls-tree merge-base mv notes pull range-diff remote rev-list rev-parse shortlog show
  show-ref status symbolic-ref version --version`.split(/\s+/);
