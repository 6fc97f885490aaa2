import { type Args, has, type Run, readGit } from "../../../src/shell/index.ts";
import { historyOf } from "../losses/assessment.ts";
import { type GitCall, readArgs } from "../losses/git-call.ts";
import { dropStashes, headsOf, moveHead } from "../losses/refs.ts";
import type { Work } from "../survey.ts";

// Commands that put work where a later step of the line may not reach it.

function backup(call: GitCall, holds: (work: Work) => boolean): (work: Work) => boolean {
  return (work) => work.repository === call.repository && holds(work);
}

export function stash(call: GitCall): void {
  const args = readArgs(call, "-m --message --pathspec-from-file");
  const hasVerb = !call.words[0]?.startsWith("-");
  const [verb = "push", ...rest] = hasVerb ? args.operands : ["push", ...args.operands];
  if (verb === "clear") dropStashes(call, "all");
  else if (verb === "drop") dropStashes(call, rest[0] ?? "0");
  else if (verb === "apply") unstash(call, undefined);
  else if (verb === "pop") unstash(call, rest[0] ?? "0");
  else if (verb === "branch") unstash(call, rest[1] ?? "0");
  else if (verb === "push") makeStash(call, args, rest.length === 0);
  else if (verb === "save" || verb === "create") makeStash(call, args, verb === "save");
}

function unstash(call: GitCall, popped: string | undefined): void {
  const history = historyOf(call);
  if (popped !== undefined) history.popped.push(popped);
  history.unstashed = true;
  history.stashChanges += 1;
  for (const earlier of history.stashed) earlier.after = undefined;
}

function makeStash(call: GitCall, args: Args, isOfWholeTree: boolean): void {
  const history = historyOf(call);
  const takesIgnored = has(args, "-a --all");
  const takesUntracked = takesIgnored || has(args, "-u --include-untracked");
  const holds = backup(call, ({ state }) =>
    state === "ignored" ? takesIgnored : state !== "untracked" || takesUntracked,
  );
  const isWhole = isOfWholeTree && !has(args, "-p --patch -S --staged --pathspec-from-file");
  const made = { holds, after: isWhole ? call.run : undefined };
  // What an earlier `git add` took goes into the stash too.
  const backups = [made, ...history.added.map((added) => ({ holds: added }))];
  history.stashed.push(...backups);
  history.stashChanges += 1;
  call.assessment.backups.push(...backups);
}

export function add(call: GitCall): void {
  const forced = has(readArgs(call), "-f --force");
  call.assessment.indexChanged = true;
  call.assessment.ignoresChanged ||= forced;
  const holds = backup(call, ({ state }) => forced || state !== "ignored");
  historyOf(call).added.push(holds);
  call.assessment.backups.push({ holds, inIndex: true });
}

function removesContent(run: Run): boolean {
  return /^(?:rm|checkout|restore|reset)$/.test(readGit(run)?.subcommand ?? run.name);
}

export function commit(call: GitCall): void {
  const args = readArgs(call, "-m --message -F --file -C -c --author --date --fixup --trailer");
  const history = historyOf(call);
  const added = [...history.added];
  const takesTracked = has(args, "-a --all -p --patch") || args.operands.length > 0;
  const holds = backup(call, (work) => {
    const isTaken = takesTracked ? work.state === "tracked" : work.staged !== undefined;
    return isTaken || added.some((staged) => staged(work));
  });
  // An amend after a delete takes that file out of the old commit, which may be its only copy.
  if (has(args, "--amend") && call.assessment.earlier.some(removesContent)) {
    moveHead(call, undefined, "overwrite");
  }
  history.committed.push({ holds, refs: headsOf(call) });
  call.assessment.backups.push({ holds });
}
