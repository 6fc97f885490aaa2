import { posix } from "node:path";
import { isKnown, locate, pathBelow, UNKNOWN } from "../../../src/base/index.ts";
import { resolveRevision } from "../../../src/saves/index.ts";
import { has, isAmong, optionValue } from "../../../src/shell/index.ts";
import { discardFiles, entriesOf, saveIfInDoubt, wouldClean } from "../losses/discards.ts";
import { removePath, threaten, workInDoubt } from "../losses/files.ts";
import { type GitCall, inSubmodules, readArgs, settingOf } from "../losses/git-call.ts";
import { headsOf, moveRef } from "../losses/refs.ts";
import { isWithin, worktreesOf } from "../places.ts";

// Commands that delete untracked files, or a whole checkout.

export function clean(call: GitCall): void {
  const { assessment, threat } = call;
  const args = readArgs(call, "-e --exclude");
  const asks = has(args, "-i --interactive");
  const needsForce = !asks && !/^(?:false|no|off|0)$/i.test(settingOf(call, "clean.requireforce"));
  if (has(args, "-n --dry-run") || (needsForce && !has(args, "-f --force"))) return;
  if (!call.isPlaced) {
    assessment.refuse("unknown", threat.source);
    return;
  }
  const isClear = args.operands.every(isKnown);
  const pathspecs = isClear ? args.operands : [];
  const named = pathspecs.map((path) => assessment.resolve(locate(call.cwd, path), false));
  const severity = asks || !isClear ? "discard" : "sweep";
  for (const path of wouldClean(call, { ...args, operands: pathspecs })) {
    removePath(path, { ...threat, severity, named }, assessment);
  }
  saveIfInDoubt(call, pathspecs);
}

export function worktree(call: GitCall): void {
  const { assessment, threat } = call;
  const args = readArgs(call, "-b -B --reason");
  const [verb, name = "", start = "HEAD"] = args.operands;
  const reused = optionValue(args, "-B");
  if (verb === "add" && reused) moveRef(call, `refs/heads/${reused}`, start);
  if (verb !== "remove") return;

  const path = assessment.resolve(locate(call.cwd, name), true);
  const isMeant = (root: string): boolean =>
    name.includes(UNKNOWN) || root === path || root.endsWith(`/${name}`);
  for (const root of worktreesOf(call.repository).filter(isMeant)) {
    const isOwn = isWithin(assessment.places.project, root);
    if (isOwn && name.includes(UNKNOWN)) continue;
    if (has(args, "-f --force")) removePath(root, threat, assessment);
    else {
      // git refuses while a file is modified or untracked, but ignored files go without a word.
      const work = [...workInDoubt(root, assessment, () => true)];
      if (work.some(({ state }) => state !== "ignored") && assessment.backups.length === 0)
        continue;
      if (isOwn) assessment.refuse("project", threat.source);
      threaten(work, { ...threat, severity: "discard" }, assessment);
    }
  }
}

export function submodule(call: GitCall): void {
  const args = readArgs(call, "-j --jobs --depth --reference");
  const [verb, ...pathspecs] = args.operands;
  const isForced = has(args, "-f --force");
  if (verb !== "update" && verb !== "deinit") return;
  for (const inner of inSubmodules(call, pathspecs)) {
    if (verb === "update" && !has(args, "--merge --rebase")) leaveCommits(inner, call);
    if (!isForced) continue;
    if (verb === "deinit") removePath(inner.repository.root, call.threat, call.assessment);
    else discardFiles(inner, { index: true, submodules: has(args, "--recursive") });
  }
}

/** An update checks out the recorded commit, and so leaves those that were made on a detached HEAD. */
function leaveCommits(inner: GitCall, outer: GitCall): void {
  const name = pathBelow(outer.repository.root, inner.repository.root);
  const recorded = resolveRevision(outer.repository, `:0:${name}`);
  if (headsOf(inner).includes("HEAD")) moveRef(inner, "HEAD", recorded);
}

/** A folder that leaves the checkout takes its ignored files with it. */
export function sparseCheckout(call: GitCall): void {
  const [verb, ...kept] = readArgs(call).operands;
  if (!isAmong(verb, "set init reapply clean")) return;
  const { assessment, repository } = call;
  const folders = kept.map((folder) => assessment.resolve(locate(call.cwd, folder), false));
  for (const { path, state } of entriesOf(call, [])) {
    const parent = posix.dirname(path);
    const stays = (folder: string): boolean => isWithin(path, folder) || isWithin(folder, parent);
    if (state !== "ignored" || [...folders, `${repository.root}/.git`].some(stays)) continue;
    threaten(
      assessment.survey(path),
      { ...call.threat, severity: "discard", onlyIfGone: true },
      assessment,
    );
  }
}
