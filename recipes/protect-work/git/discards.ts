import { isKnown, kindOf, locate, UNKNOWN } from "../../../src/base/index.ts";
import { resolveRevision } from "../../../src/saves/index.ts";
import { type Args, has, optionValue } from "../../../src/shell/index.ts";
import { discardFiles } from "../losses/discards.ts";
import { type GitCall, readArgs } from "../losses/git-call.ts";
import { mayExist, moveHead, moveRef, switchTo } from "../losses/refs.ts";

// Commands that put another version in place of a file, on the disk or in the index.

const FROM_FILE = "--pathspec-from-file";
/** These flags put a conflict back in place of its staged resolution. */
const REDOES_CONFLICT = "-m --merge --conflict";

interface Operands {
  revision?: string | undefined;
  pathspecs: string[];
}

/** Without `--`, the first operand is a revision if git knows it, or if it cannot be a path. */
function splitOperands(call: GitCall, args: Args): Operands {
  const { operands } = args;
  const [first, ...rest] = operands;
  if (has(args, FROM_FILE)) return { revision: first, pathspecs: [UNKNOWN] };
  const dashes = call.words.indexOf("--");
  if (first === undefined || dashes >= 0) {
    const pathspecs = dashes < 0 ? [] : call.words.slice(dashes + 1);
    return { revision: operands.length > pathspecs.length ? first : undefined, pathspecs };
  }
  const mayBePath = rest.length > 0 || /^:|[*?[]/.test(first) || kindOf(locate(call.cwd, first));
  const isRevision = !mayBePath || resolveRevision(call.repository, first);
  return isRevision ? { revision: first, pathspecs: rest } : { pathspecs: operands };
}

export function reset(call: GitCall): void {
  const args = readArgs(call, FROM_FILE);
  const { revision = "HEAD", pathspecs } = splitOperands(call, args);
  // The last mode counts.
  const modes = {
    operands: [],
    options: args.options.filter(([name]) => /^--[hsmk]/.test(name)).slice(-1),
  };
  const isHard = has(modes, "--hard");
  if (!mayExist(call, revision) || (isHard && pathspecs.length > 0)) return;
  if (isHard) discardFiles(call, { from: revision, index: true });
  else if (has(modes, "--merge"))
    discardFiles(call, { index: true, stagedOnly: true, named: true });
  else if (!has(modes, "--soft")) unstage(call, pathspecs);
  // Any other reset leaves the commits' changes on the disk.
  const severity = has(modes, "--hard --merge --keep") ? "discard" : "overwrite";
  if (pathspecs.length === 0 && revision !== "HEAD") moveHead(call, revision, severity);
}

/** Unstaging loses only a staged version that differs from the file. */
function unstage(call: GitCall, pathspecs: string[]): void {
  discardFiles(call, { pathspecs, index: true, disk: false, named: true });
  call.assessment.indexChanged = true;
}

export function checkout(call: GitCall): void {
  const args = readArgs(call, `-b -B --orphan --conflict ${FROM_FILE}`);
  const { revision, pathspecs } = splitOperands(call, args);
  const asks = has(args, "-p --patch");
  if (pathspecs.length > 0 || asks) {
    if (revision !== undefined && !mayExist(call, revision)) return;
    const index = revision !== undefined || has(args, REDOES_CONFLICT);
    discardFiles(call, { pathspecs, from: revision, index, named: asks });
    return;
  }
  // `git checkout $(git diff --name-only)`
  if (!isKnown(revision ?? "") && args.options.length === 0) {
    discardFiles(call, { pathspecs: [UNKNOWN] });
  }
  changeBranch(call, args, revision, { create: "-b --orphan", reset: "-B" });
}

export function switchBranch(call: GitCall): void {
  const args = readArgs(call, "-c --create -C --force-create --orphan --conflict");
  const options = { create: "-c --create --orphan", reset: "-C --force-create" };
  changeBranch(call, args, args.operands[0], options);
}

function changeBranch(
  call: GitCall,
  args: Args,
  given: string | undefined,
  options: { create: string; reset: string },
): void {
  const start = given === "-" ? "@{-1}" : (given ?? "HEAD");
  if (has(args, "-f --force --discard-changes") && mayExist(call, start)) {
    discardFiles(call, { from: start, index: true });
  }
  const reused = optionValue(args, options.reset);
  if (reused) moveRef(call, `refs/heads/${reused}`, start);
  const made = reused ?? optionValue(args, options.create);
  if (made || given) switchTo(call, made ?? start, start);
}

export function restore(call: GitCall): void {
  const args = readArgs(call, `-s --source --conflict ${FROM_FILE}`);
  const pathspecs = has(args, FROM_FILE) ? [UNKNOWN] : args.operands;
  const index = has(args, "-S --staged");
  const from = optionValue(args, "-s --source");
  const asks = has(args, "-p --patch");
  if ((pathspecs.length === 0 && !asks) || (from && !mayExist(call, from))) return;
  if (index && !has(args, "-W --worktree")) unstage(call, pathspecs);
  else
    discardFiles(call, {
      pathspecs,
      from,
      index: index || has(args, REDOES_CONFLICT),
      named: asks,
    });
}

/** Without force, git refuses to remove a file that has changes. */
export function remove(call: GitCall): void {
  const args = readArgs(call, FROM_FILE);
  if (has(args, "-n --dry-run")) return;
  const pathspecs = has(args, FROM_FILE) ? [UNKNOWN] : args.operands;
  if (has(args, "--cached")) unstage(call, pathspecs);
  else if (has(args, "-f --force") && pathspecs.length > 0) {
    discardFiles(call, { pathspecs, index: true, submodules: true });
  }
}

export function readTree(call: GitCall): void {
  const args = readArgs(call, "--prefix --index-output");
  if (has(args, "-n --dry-run --prefix --index-output") || call.run.variables.GIT_INDEX_FILE)
    return;
  if (!has(args, "-u") || !has(args, "--reset")) unstage(call, []);
  else discardFiles(call, { from: args.operands.at(-1), index: true });
}

export function checkoutIndex(call: GitCall): void {
  const args = readArgs(call, "--prefix --stage");
  if (!has(args, "-f --force") || has(args, "--prefix --temp")) return;
  const given = has(args, "--stdin") ? [UNKNOWN] : args.operands;
  if (has(args, "-a --all")) discardFiles(call, { pathspecs: ["."] });
  else if (given.length > 0) discardFiles(call, { pathspecs: given });
}

/** `git diff | git apply -R` */
export function apply(call: GitCall): void {
  const args = readArgs(call, "-p -C --exclude --include --directory");
  if (!has(args, "-R --reverse") || has(args, "--check --stat")) return;
  discardFiles(call, { index: true, named: true, optional: true });
}

const UNDER_WAY = "MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply sequencer";

/** An abort is the way back from a conflict, so what it discards is saved and never denied. */
export function leaveOperation(call: GitCall): void {
  const args = readArgs(call, "--onto -m -X -s -x --exec");
  const { repository, subcommand } = call;
  if (has(args, "--abort --skip")) {
    if (!UNDER_WAY.split(" ").some((name) => kindOf(`${repository.gitDir}/${name}`))) return;
    discardFiles(call, { index: true, named: true, optional: true });
    if (has(args, "--abort")) moveHead(call, "ORIG_HEAD");
  } else if (subcommand === "rebase") {
    const [, branch] = args.operands;
    if (branch) switchTo(call, branch, branch);
    // These flags can leave commits out. Any other rebase keeps their changes.
    if (has(args, "--onto -i --interactive -X")) moveHead(call, undefined, "overwrite");
  }
}
