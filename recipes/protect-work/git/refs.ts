import { UNKNOWN } from "../../../src/base/index.ts";
import { has, optionValues } from "../../../src/shell/index.ts";
import { type GitCall, readArgs } from "../losses/git-call.ts";
import { deleteRef, dropStashes, headsOf, moveHead, moveRef } from "../losses/refs.ts";

// Commands that delete or move a ref, and so may leave commits behind.

export function branch(call: GitCall): void {
  const args = readArgs(call, "-u --set-upstream-to --sort --format");
  const [first, second] = args.operands;
  const forced = has(args, "-f --force -D -M -C");
  // Without force git loses no commit, and a remote still has what `-r` deletes.
  if (!forced || first === undefined || has(args, "-r --remotes")) return;
  if (has(args, "-d -D --delete")) {
    for (const name of args.operands) deleteRef(call, `refs/heads/${name}`);
  } else if (has(args, "-m -M --move -c -C --copy")) {
    moveRef(call, `refs/heads/${second ?? first}`, second ? first : "HEAD");
  } else moveRef(call, `refs/heads/${first}`, second ?? "HEAD");
}

export function tag(call: GitCall): void {
  const args = readArgs(call, "-m --message -F --file -u --local-user");
  const [name, target = "HEAD"] = args.operands;
  if (has(args, "-d --delete")) {
    for (const each of args.operands) deleteRef(call, `refs/tags/${each}`);
  } else if (name && has(args, "-f --force")) moveRef(call, `refs/tags/${name}`, target);
}

export function updateRef(call: GitCall): void {
  const args = readArgs(call, "-m");
  const [ref, target] = has(args, "--stdin") ? [`refs/heads/${UNKNOWN}`] : args.operands;
  const deletes = has(args, "-d") || target === undefined;
  if (ref === "refs/stash" && deletes) dropStashes(call, "all");
  else if (ref === "HEAD") moveHead(call, deletes ? undefined : target);
  else if (ref && deletes) deleteRef(call, ref);
  else if (ref) moveRef(call, ref, target);
}

/** `git refs delete` and `git refs update` are newer spellings of `git update-ref`. */
export function refs(call: GitCall): void {
  const [verb, ...words] = call.words;
  if (verb === "delete") updateRef({ ...call, words: ["-d", ...words] });
  if (verb === "update") updateRef({ ...call, words });
}

/** The list of stashes is a reflog. */
export function reflog(call: GitCall): void {
  const args = readArgs(call, "--expire --expire-unreachable");
  const [verb, ...logs] = args.operands;
  if (has(args, "-n --dry-run")) return;
  const stashes = logs.filter((log) => /^(?:refs\/)?stash/.test(log));
  const times = optionValues(args, "--expire-unreachable").filter((time) => time !== "never");
  if (verb === "delete") for (const entry of stashes) dropStashes(call, entry);
  if (stashes.length === 0 && !has(args, "--all")) return;
  if (verb === "drop" || times.some((time) => /^(?:now|all|0)$/.test(time)))
    dropStashes(call, "all");
  else if (times.length > 0) dropStashes(call, UNKNOWN);
}

/** `git fetch origin +main:topic` */
export function fetch(call: GitCall): void {
  const args = readArgs(call, "--depth -j --jobs");
  for (const refspec of args.operands.slice(1)) {
    const [, target] = refspec.split(":");
    if (!target || !(refspec.startsWith("+") || has(args, "-f --force"))) continue;
    const ref = target.startsWith("refs/") ? target : `refs/heads/${target}`;
    const isLocal = ref.startsWith("refs/heads/") && !headsOf(call).includes(ref);
    if (isLocal) moveRef(call, ref.replace("*", UNKNOWN), undefined);
  }
}
