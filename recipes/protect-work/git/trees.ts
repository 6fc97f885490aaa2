import { isKnown, locate, UNKNOWN } from "../../../src/base/index.ts";
import { has, optionValue } from "../../../src/shell/index.ts";
import { discardFiles, saveIfInDoubt, wouldClean } from "../losses/discards.ts";
import { putAtStake, removePath, workInDoubt } from "../losses/files.ts";
import { type GitCall, inSubmodules, readArgs, settingOf } from "../losses/git-call.ts";
import { moveRef } from "../losses/refs.ts";
import { isWithin, worktreesOf } from "../places.ts";

// Commands that delete untracked files, or a whole checkout.

export function clean(call: GitCall): void {
  const { scene, threat } = call;
  const args = readArgs(call, "-e --exclude");
  const asks = has(args, "-i --interactive");
  const needsForce = !asks && !/^(?:false|no|off|0)$/i.test(settingOf(call, "clean.requireforce"));
  if (has(args, "-n --dry-run") || (needsForce && !has(args, "-f --force"))) return;
  if (!call.isPlaced) {
    scene.refuse("unknown", threat.source);
    return;
  }
  const isClear = args.operands.every(isKnown);
  const pathspecs = isClear ? args.operands : [];
  const named = pathspecs.map((path) => scene.resolve(locate(call.cwd, path), false));
  const manner = asks || !isClear ? "discard" : "sweep";
  for (const path of wouldClean(call, { ...args, operands: pathspecs })) {
    removePath(path, { ...threat, manner, named }, scene);
  }
  saveIfInDoubt(call, pathspecs);
}

export function worktree(call: GitCall): void {
  const { scene, threat } = call;
  const args = readArgs(call, "-b -B --reason");
  const [verb, name = "", start = "HEAD"] = args.operands;
  const reused = optionValue(args, "-B");
  if (verb === "add" && reused) moveRef(call, `refs/heads/${reused}`, start);
  if (verb !== "remove") return;

  const path = scene.resolve(locate(call.cwd, name), true);
  const isMeant = (root: string): boolean =>
    name.includes(UNKNOWN) || root === path || root.endsWith(`/${name}`);
  for (const root of worktreesOf(call.repository).filter(isMeant)) {
    const isOwn = isWithin(scene.places.project, root);
    if (isOwn && name.includes(UNKNOWN)) continue;
    if (has(args, "-f --force")) removePath(root, threat, scene);
    else {
      // git refuses while a file is modified or untracked, but ignored files go without a word.
      const work = [...workInDoubt(root, scene, () => true)];
      if (work.some(({ state }) => state !== "ignored") && scene.shelters.length === 0) continue;
      if (isOwn) scene.refuse("project", threat.source);
      putAtStake(work, { ...threat, manner: "discard" }, scene);
    }
  }
}

export function submodule(call: GitCall): void {
  const args = readArgs(call, "-j --jobs --depth --reference");
  const [verb, ...pathspecs] = args.operands;
  if (!has(args, "-f --force")) return;
  for (const inner of inSubmodules(call, pathspecs)) {
    if (verb === "deinit") removePath(inner.repository.root, call.threat, call.scene);
    if (verb === "update")
      discardFiles(inner, { index: true, submodules: has(args, "--recursive") });
  }
}
