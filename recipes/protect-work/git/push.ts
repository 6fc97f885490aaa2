import { isKnown } from "../../../src/base/index.ts";
import { type Args, type GitLine, has, type Run } from "../../../src/shell/index.ts";
import type { Assessment } from "../losses/assessment.ts";
import { type GitCall, gitCallsOf, readArgs, settingOf } from "../losses/git-call.ts";
import { headsOf, moveRef } from "../losses/refs.ts";

const VALUED = "--repo -o --push-option --receive-pack --exec --recurse-submodules";

/** A remote's history is at risk wherever the push starts, so this needs no repository. */
export function push(line: GitLine, run: Run, source: string, assessment: Assessment): void {
  const args = readArgs({ words: line.args }, VALUED);
  if (has(args, "-n --dry-run")) return;
  const [call] = gitCallsOf(line, run, source, assessment);
  const setting = (key: string): string => (call ? settingOf(call, key) : "");
  const [head = ""] = call?.isPlaced ? headsOf(call) : [];
  const current = head.replace("refs/heads/", "");
  const remote = args.operands[0] ?? (setting(`branch.${current}.remote`) || "origin");

  const given = args.operands.slice(1);
  const refspecs = given.length > 0 ? given : [usualRefspec(args, remote, current, setting)];
  const isMirror = has(args, "--mirror --prune") || setting(`remote.${remote}.mirror`) === "true";
  if (isMirror) assessment.refuse("remote", source);

  for (const refspec of refspecs) {
    const forces = has(args, "-f --force") || refspec.startsWith("+");
    const deletes = has(args, "-d --delete") || /^:./.test(refspec);
    if (!forces && !deletes && !has(args, "--force-with-lease")) continue;
    const written = refspec.replace(/^(?:.*:|\+)/, "").replace(/^(?:refs\/)?heads\//, "");
    const target = branchMeant(written, current, deletes);
    const takesAll = written === "" || written.includes("*");
    if (forces || takesAll || defaultBranches(call, remote).includes(target)) {
      assessment.refuse("remote", source);
    }
    const severity = forces || deletes ? "discard" : "overwrite";
    const space = remote === "." ? "heads" : `remotes/${remote}`;
    if (call) moveRef(call, `refs/${space}/${target}`, undefined, severity);
  }
}

/** `"$(git branch --show-current)"` is the usual reason for an unknown name. */
function branchMeant(written: string, current: string, deletes: boolean): string {
  const isCurrent = /^(?:HEAD|@)$/.test(written) || (!deletes && !isKnown(written));
  return isCurrent ? current : written;
}

function usualRefspec(
  args: Args,
  remote: string,
  current: string,
  setting: (key: string) => string,
): string {
  const mode = setting("push.default");
  if (has(args, "--all --branches") || mode === "matching") return ":";
  const upstream = /^(?:upstream|tracking)$/.test(mode) && setting(`branch.${current}.merge`);
  return setting(`remote.${remote}.push`) || upstream || "HEAD";
}

function defaultBranches(call: GitCall | undefined, remote: string): string[] {
  const prefix = `refs/remotes/${remote}/`;
  const head = call?.repository.ask(["symbolic-ref", "--quiet", `${prefix}HEAD`]);
  return head ? [head.trim().slice(prefix.length)] : ["main", "master"];
}
