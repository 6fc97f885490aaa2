import { type Args, has, type Run, readGit } from "../../../src/shell/index.ts";
import { type GitCall, readArgs } from "../losses/git-call.ts";
import { dropStashes, headsOf, moveHead } from "../losses/refs.ts";
import { pastOf } from "../losses/scene.ts";
import type { Work } from "../survey.ts";

// Commands that put work where a later step of the line may not reach it.

function shelter(call: GitCall, holds: (work: Work) => boolean): (work: Work) => boolean {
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
  const past = pastOf(call);
  if (popped !== undefined) past.popped.push(popped);
  past.unstashed = true;
  past.stashChanges += 1;
  for (const earlier of past.stashed) earlier.after = undefined;
}

function makeStash(call: GitCall, args: Args, isOfWholeTree: boolean): void {
  const past = pastOf(call);
  const takesIgnored = has(args, "-a --all");
  const takesUntracked = takesIgnored || has(args, "-u --include-untracked");
  const holds = shelter(call, ({ state }) =>
    state === "ignored" ? takesIgnored : state !== "untracked" || takesUntracked,
  );
  const isWhole = isOfWholeTree && !has(args, "-p --patch -S --staged --pathspec-from-file");
  const made = { holds, after: isWhole ? call.run : undefined };
  // What an earlier `git add` took goes into the stash too.
  const shelters = [made, ...past.added.map((added) => ({ holds: added }))];
  past.stashed.push(...shelters);
  past.stashChanges += 1;
  call.scene.shelters.push(...shelters);
}

export function add(call: GitCall): void {
  const forced = has(readArgs(call), "-f --force");
  call.scene.indexChanged = true;
  call.scene.ignoresChanged ||= forced;
  const holds = shelter(call, ({ state }) => forced || state !== "ignored");
  pastOf(call).added.push(holds);
  call.scene.shelters.push({ holds, inIndex: true });
}

function removesContent(run: Run): boolean {
  return /^(?:rm|checkout|restore|reset)$/.test(readGit(run)?.subcommand ?? run.name);
}

export function commit(call: GitCall): void {
  const args = readArgs(call, "-m --message -F --file -C -c --author --date --fixup --trailer");
  const past = pastOf(call);
  const added = [...past.added];
  const takesTracked = has(args, "-a --all -p --patch") || args.operands.length > 0;
  const holds = shelter(call, (work) => {
    const isTaken = takesTracked ? work.state === "tracked" : work.staged !== undefined;
    return isTaken || added.some((staged) => staged(work));
  });
  // An amend after a delete takes that file out of the old commit, which may be its only copy.
  if (has(args, "--amend") && call.scene.earlier.some(removesContent)) {
    moveHead(call, undefined, "overwrite");
  }
  past.committed.push({ holds, refs: headsOf(call) });
  call.scene.shelters.push({ holds });
}
