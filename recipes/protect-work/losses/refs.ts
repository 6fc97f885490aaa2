import { currentBranch, isKnown, UNKNOWN } from "../../../src/base/index.ts";
import type { Item, Repository } from "../../../src/saves/index.ts";
import {
  commitsBetween,
  readRefs,
  readStashes,
  resolveRevision,
} from "../../../src/saves/index.ts";
import { endingBefore } from "../../../src/shell/index.ts";
import { putAtStake, stashNumber, workInDoubt } from "./files.ts";
import type { GitCall } from "./git-call.ts";
import {
  addStake,
  type Manner,
  pastOf,
  type RefChange,
  type Scene,
  type Shelter,
  type Stake,
} from "./scene.ts";

// Which commits and stashes a line would leave on no ref.

/** A command fails, and loses nothing, if git does not know its revision. */
export function mayExist({ scene, repository }: GitCall, revision: string): boolean {
  if (revision === "HEAD" || !isKnown(revision)) return true;
  if (scene.earlier.some(({ name }) => name === "git" || name === "gh")) return true;
  if (resolveRevision(repository, revision)) return true;
  // git makes a branch from a remote's branch of that name.
  return [...readRefs(repository).keys()].some((ref) => ref.endsWith(`/${revision}`));
}

/** The refs that HEAD may be on by now, the likeliest first. `HEAD` itself if it is detached. */
export function headsOf(call: GitCall): string[] {
  const heads: string[] = [];
  for (const { run, ref, makes } of [...pastOf(call).switches].reverse()) {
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
  pastOf(call).switches.push({ run: call.run, ref: ref || `refs/heads/${UNKNOWN}`, makes });
}

export function moveHead(call: GitCall, revision: string | undefined, manner?: Manner): void {
  for (const ref of headsOf(call)) moveRef(call, ref, revision, manner);
}

export function moveRef(
  call: GitCall,
  ref: string,
  revision: string | undefined,
  manner: Manner = "discard",
): void {
  const { scene, repository } = call;
  const { switches, committed } = pastOf(call);
  // After those, a revision may name another commit than it does now.
  const isSettled = switches.length + committed.length + scene.refChanges.length === 0;
  const isClear = revision !== undefined && isKnown(revision) && isSettled && !scene.mayRepeat;
  const target = isClear ? resolveRevision(repository, revision) : undefined;
  changeRef(call, { ref, target, deletes: false }, manner);
}

export function deleteRef(call: GitCall, ref: string): void {
  changeRef(call, { ref, target: undefined, deletes: true }, "discard");
}

function changeRef(
  call: GitCall,
  change: Pick<RefChange, "ref" | "target" | "deletes">,
  manner: Manner,
): void {
  const { scene, repository } = call;
  scene.refChanges.push({ ...change, repository, threat: { ...call.threat, manner } });
  const mayBeIt = (ref: string): boolean => ref === change.ref || !isKnown(ref + change.ref);
  const commits = pastOf(call).committed.filter(({ refs }) => refs.some(mayBeIt));
  saveSheltered(call, commits, manner);
}

/** A commit or a stash that the line itself makes has no objects yet, so its files are saved. */
function saveSheltered(call: GitCall, shelters: Shelter[], manner: Manner): void {
  if (shelters.length === 0) return;
  for (const shelter of shelters) shelter.after = undefined;
  const { scene, repository } = call;
  const held = workInDoubt(repository.root, scene, (work) =>
    shelters.some(({ holds }) => holds(work)),
  );
  putAtStake(held, { ...call.threat, manner }, scene, { disk: true, index: true });
}

/** Notes the loss of every stash, or of the one that a name such as `stash@{1}` gives. */
export function dropStashes(call: GitCall, which: string): void {
  const { scene, repository, threat } = call;
  if (which === "all" && !call.isPlaced) scene.refuse("unknown", threat.source);
  const past = pastOf(call);
  const number = stashNumber(which);
  // Each earlier change to the list may have moved the one that is meant.
  const shift = scene.mayRepeat ? Infinity : past.stashChanges++;
  const first = Number.isFinite(number + shift) ? Math.max(0, number - shift) : 0;
  const stashes = readStashes(repository).slice(first, number + shift + 1);
  const manner = which === "all" && !past.unstashed ? "sweep" : "discard";
  for (const { commit, message: name } of stashes) {
    const item: Item = { kind: "stash", name, commit, repository, kept: [] };
    addStake(scene, { item, source: threat.source, manner, optional: false });
  }
  saveSheltered(call, past.stashed, "discard");
}

/** All that the line would destroy. Commits are weighed last, when every ref that goes is known. */
export function stakesOf(scene: Scene): Stake[] {
  const stashes = [...scene.stakes.values()].flatMap(({ item }) =>
    item.kind === "stash" ? item : [],
  );
  const repositories = [...scene.refChanges, ...stashes].map(({ repository }) => repository);
  for (const repository of new Map(repositories.map((one) => [one.commonDir, one])).values()) {
    const isHere = (other: { repository: Repository }): boolean =>
      other.repository.commonDir === repository.commonDir;
    const { tips, kept } = tipsOf(scene.refChanges.filter(isHere), repository);
    for (const stash of stashes.filter(isHere)) stash.kept = kept;
    const commits = tips.map(({ commit }) => commit);
    const lost = commitsBetween(repository, commits, kept);
    for (const tip of lost.size > 0 ? tips : []) {
      // An annotated tag is an object of its own, which points to the commit.
      const isLost =
        lost.has(tip.commit) ||
        (tip.ref.startsWith("refs/tags/") &&
          commitsBetween(repository, [tip.commit], kept).size > 0);
      if (isLost) addStake(scene, stakeOn(tip, kept));
    }
  }
  return [...scene.stakes.values()];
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

function stakeOn({ ref, commit, deletes, repository, threat }: Tip, kept: string[]): Stake {
  const [, space, name = ref] = /^refs\/(heads|tags|remotes\/[^/]+)\/(.*)/.exec(ref) ?? [];
  const whole = space === "tags" ? "tag" : "branch";
  const kind = deletes && space ? whole : "commits";
  const { source, manner } = threat;
  return { item: { kind, name, commit, repository, kept }, source, manner, optional: false };
}
