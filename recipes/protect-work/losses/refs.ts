import { currentBranch, isKnown, UNKNOWN } from "../../../src/base/index.ts";
import type { Item, Repository } from "../../../src/saves/index.ts";
import {
  commitsBetween,
  readRefs,
  readStashes,
  resolveRevision,
} from "../../../src/saves/index.ts";
import { endingBefore } from "../../../src/shell/index.ts";
import {
  type Assessment,
  addLoss,
  type Backup,
  historyOf,
  type Loss,
  type RefChange,
  type Severity,
} from "./assessment.ts";
import { stashNumber, threaten, workInDoubt } from "./files.ts";
import type { GitCall } from "./git-call.ts";

// Which commits and stashes a line would leave on no ref.

/** A command fails, and loses nothing, if git does not know its revision. */
export function mayExist({ assessment, repository }: GitCall, revision: string): boolean {
  if (revision === "HEAD" || !isKnown(revision)) return true;
  if (assessment.earlier.some(({ name }) => name === "git" || name === "gh")) return true;
  if (resolveRevision(repository, revision)) return true;
  // git makes a branch from a remote's branch of that name.
  return [...readRefs(repository).keys()].some((ref) => ref.endsWith(`/${revision}`));
}

/** The refs that HEAD may be on by now, the likeliest first. `HEAD` itself if it is detached. */
export function headsOf(call: GitCall): string[] {
  const heads: string[] = [];
  for (const { run, ref, makes } of [...historyOf(call).switches].reverse()) {
    heads.push(ref);
    // What `git checkout` was given may also be a deleted file.
    const isSure = endingBefore(call.run, run) === "success";
    if (isSure && (makes || resolveRevision(call.repository, ref))) return heads;
  }
  return [...heads, headOf(call.repository)];
}

function headOf(repository: Repository): string {
  const branch = currentBranch(repository);
  return branch === undefined ? "HEAD" : `refs/heads/${branch}`;
}

export function switchTo(call: GitCall, branch: string, start: string): void {
  if (headsOf(call).includes("HEAD")) moveRef(call, "HEAD", start);
  const previous = ["rev-parse", "--symbolic-full-name", branch];
  const ref = branch === "@{-1}" ? call.repository.ask(previous)?.trim() : `refs/heads/${branch}`;
  const makes = branch !== start;
  historyOf(call).switches.push({ run: call.run, ref: ref || `refs/heads/${UNKNOWN}`, makes });
}

export function moveHead(call: GitCall, revision: string | undefined, severity?: Severity): void {
  for (const ref of headsOf(call)) moveRef(call, ref, revision, severity);
}

export function moveRef(
  call: GitCall,
  ref: string,
  revision: string | undefined,
  severity: Severity = "discard",
): void {
  const { assessment, repository } = call;
  const { switches, committed } = historyOf(call);
  // After those, a revision may name another commit than it does now.
  const isSettled = switches.length + committed.length + assessment.refChanges.length === 0;
  const isClear = revision !== undefined && isKnown(revision) && isSettled && !assessment.mayRepeat;
  const target = isClear ? resolveRevision(repository, revision) : undefined;
  changeRef(call, { ref, target, deletes: false }, severity);
}

export function deleteRef(call: GitCall, ref: string): void {
  changeRef(call, { ref, target: undefined, deletes: true }, "discard");
}

function changeRef(
  call: GitCall,
  change: Pick<RefChange, "ref" | "target" | "deletes">,
  severity: Severity,
): void {
  const { assessment, repository } = call;
  assessment.refChanges.push({ ...change, repository, threat: { ...call.threat, severity } });
  const mayBeIt = (ref: string): boolean => ref === change.ref || !isKnown(ref + change.ref);
  const commits = historyOf(call).committed.filter(({ refs }) => refs.some(mayBeIt));
  saveBackedUp(call, commits, severity);
}

/** A commit or a stash that the line itself makes has no objects yet, so its files are saved. */
function saveBackedUp(call: GitCall, backups: Backup[], severity: Severity): void {
  if (backups.length === 0) return;
  for (const backup of backups) backup.after = undefined;
  const { assessment, repository } = call;
  const held = workInDoubt(repository.root, assessment, (work) =>
    backups.some(({ holds }) => holds(work)),
  );
  threaten(held, { ...call.threat, severity }, assessment, { disk: true, index: true });
}

/** Notes the loss of every stash, or of the one that a name such as `stash@{1}` gives. */
export function dropStashes(call: GitCall, which: string): void {
  const { assessment, repository, threat } = call;
  if (which === "all" && !call.isPlaced) assessment.refuse("unknown", threat.source);
  const history = historyOf(call);
  const number = stashNumber(which);
  // Each earlier change to the list may have moved the one that is meant.
  const shift = assessment.mayRepeat ? Infinity : history.stashChanges++;
  const first = Number.isFinite(number + shift) ? Math.max(0, number - shift) : 0;
  const stashes = readStashes(repository).slice(first, number + shift + 1);
  const severity = which === "all" && !history.unstashed ? "sweep" : "discard";
  for (const { commit, message: name } of stashes) {
    const item: Item = { kind: "stash", name, commit, repository, kept: [] };
    addLoss(assessment, { item, source: threat.source, severity, optional: false });
  }
  saveBackedUp(call, history.stashed, "discard");
}

/** All that the line would destroy. Commits are weighed last, when every ref that goes is known. */
export function lossesOf(assessment: Assessment): Loss[] {
  const stashes = [...assessment.losses.values()].flatMap(({ item }) =>
    item.kind === "stash" ? item : [],
  );
  const repositories = [...assessment.refChanges, ...stashes].map(({ repository }) => repository);
  for (const repository of new Map(repositories.map((one) => [one.commonDir, one])).values()) {
    const isHere = (other: { repository: Repository }): boolean =>
      other.repository.commonDir === repository.commonDir;
    const { tips, kept } = tipsOf(assessment.refChanges.filter(isHere), repository);
    for (const stash of stashes.filter(isHere)) stash.kept = kept;
    const commits = tips.map(({ commit }) => commit);
    const lost = commitsBetween(repository, commits, kept);
    for (const tip of lost.size > 0 ? tips : []) {
      // An annotated tag is an object of its own, which points to the commit.
      const isLost =
        lost.has(tip.commit) ||
        (tip.ref.startsWith("refs/tags/") &&
          commitsBetween(repository, [tip.commit], kept).size > 0);
      if (isLost) addLoss(assessment, lossOf(tip, kept));
    }
  }
  return [...assessment.losses.values()];
}

interface Tip extends RefChange {
  commit: string;
}

/** Where the changed refs point now, and where all refs will point afterwards. */
function tipsOf(changes: RefChange[], repository: Repository): { tips: Tip[]; kept: string[] } {
  const before = readRefs(repository);
  const after = new Map<string, string | undefined>(before);
  const tips = changes.flatMap((change) => {
    return refsMeantBy(change, before).flatMap((ref) => {
      const commit = ref === "HEAD" ? detachedCommit(change.repository) : before.get(ref);
      after.set(ref, change.target);
      return commit ? { ...change, ref, commit } : [];
    });
  });
  return { tips, kept: [...new Set([...after.values()].flatMap((commit) => commit ?? []))] };
}

function detachedCommit(repository: Repository): string | undefined {
  return headOf(repository) === "HEAD" ? resolveRevision(repository, "HEAD") : undefined;
}

/** An unknown name may be any ref that starts as it does. git deletes no branch that is checked out. */
function refsMeantBy({ ref, deletes, repository }: RefChange, refs: Map<string, string>): string[] {
  if (isKnown(ref)) return [ref];
  const [start = ""] = ref.split(UNKNOWN);
  const spared = deletes && headOf(repository);
  return [...refs.keys()].filter((name) => name.startsWith(start) && name !== spared);
}

function lossOf({ ref, commit, deletes, repository, threat }: Tip, kept: string[]): Loss {
  const [, space, name = ref] = /^refs\/(heads|tags|remotes\/[^/]+)\/(.*)/.exec(ref) ?? [];
  const whole = space === "tags" ? "tag" : "branch";
  const kind = deletes && space ? whole : "commits";
  const { source, severity } = threat;
  return { item: { kind, name, commit, repository, kept }, source, severity, optional: false };
}
