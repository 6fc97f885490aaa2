import type { ShellCall } from "../../../src/api.ts";
import {
  excerpt,
  pathBelow,
  readable,
  remembered,
  resolvePath,
  speller,
} from "../../../src/base/index.ts";
import type { Author, Item, Repository } from "../../../src/saves/index.ts";
import { isUnchanged, itemKey, readCheckpoint } from "../../../src/saves/index.ts";
import type { Analysis, Dialect, Run } from "../../../src/shell/index.ts";
import type { WorkContext } from "../options.ts";
import { type Places, placesOf } from "../places.ts";
import { madeDuring } from "../session-start.ts";
import { type Survey, surveyOf, type Work } from "../survey.ts";
import { sessionKey, watchedRoot } from "../watch.ts";

/** A sweep is denied. A discard is saved and the user is told. An overwrite is saved quietly. */
export type Severity = "sweep" | "discard" | "overwrite";

/** One step of a line that may destroy something. */
export interface Threat {
  run: Run | undefined;
  source: string;
  severity: Severity;
  /** Files that a sweep names one by one, which makes it a discard of them. */
  named?: readonly string[];
  /** The step may or may not destroy the item, so a copy that does not fit is no reason to deny. */
  optional?: boolean | undefined;
  /** The step may or may not delete the item, so a file that is still there has not been lost. */
  onlyIfGone?: boolean;
}

/** Something that would be lost. */
export interface Loss {
  item: Item;
  source: string;
  severity: Severity;
  optional: boolean;
  state?: Work["state"];
}

/** A reason to deny that no copy can remove. */
export interface Refusal {
  cause: "project" | "hooks" | "repository" | "unknown" | "remote";
  source: string;
  path: string | undefined;
}

/** Where an earlier step may have put work: in a stash, a commit, the index or a copy. */
export interface Backup {
  holds(work: Work): boolean;
  /** The backup holds that work for certain once this run has succeeded. */
  after?: Run | undefined;
  inIndex?: boolean;
}

/** What earlier steps did in one checkout. */
export interface History {
  added: Backup["holds"][];
  /** With the refs that each commit may be on. */
  committed: (Backup & { refs: string[] })[];
  stashed: Backup[];
  /** The stashes that were popped, as the line names them. */
  popped: string[];
  /** A stash was applied, popped or dropped. */
  unstashed: boolean;
  /** How many steps have changed the list of stashes. */
  stashChanges: number;
  /** Steps that change the branch. One that makes it is sure to name a branch. */
  switches: { run: Run; ref: string; makes: boolean }[];
}

/** A ref that the line deletes or moves. */
export interface RefChange {
  repository: Repository;
  ref: string;
  /** The commit that it will point to, where that is known. */
  target: string | undefined;
  deletes: boolean;
  threat: Threat;
}

/** Shell text that a run stands for: one of git's aliases, or a script. */
export interface Expansion {
  text: string;
  cwd: string;
  dialect?: Dialect;
}

/** One call, and all that has been found out about it so far. */
export interface Assessment {
  call: ShellCall;
  context: WorkContext;
  places: Places;
  survey: Survey;
  isNew(path: string): boolean;
  /** Whose work a file holds, if it is as the session's last checkpoint has it. */
  authorOf(path: string): Author | undefined;
  /** The id of the save, once it is made. */
  saved?: string;
  resolve(path: string, followLast: boolean): string;
  /** A path as a reason shows it. */
  shown(path: string): string;
  refuse(cause: Refusal["cause"], source: string, path?: string): void;

  refusals: Refusal[];
  losses: Map<string, Loss>;
  refChanges: RefChange[];

  /** All that the line does, with the steps of the aliases and scripts that were followed so far. */
  steps: Pick<Analysis, "runs" | "changes">;
  earlier: Run[];
  histories: Map<Repository, History>;
  backups: Backup[];
  moves: { from: string; to?: string }[];
  /** Which files are tracked or staged may no longer be what git says now. */
  indexChanged: boolean;
  /** The same for which are ignored. */
  ignoresChanged: boolean;
  /** A step that is seen once may run many times: the text has a loop, or xargs. */
  mayRepeat: boolean;
}

export function startAssessment(call: ShellCall, context: WorkContext): Assessment {
  const places = placesOf(context, context.options.disposable);
  const checkpointIn = remembered((root) =>
    readCheckpoint(context, root, sessionKey(call.session, context)),
  );
  const root = watchedRoot(context);
  const refusals: Refusal[] = [];
  const spell = speller();
  return {
    call,
    context,
    places,
    survey: surveyOf(places),
    isNew: madeDuring(context, call.session),
    authorOf(path) {
      const entry = checkpointIn(root)?.files[path];
      return entry && (entry.author === "person" || isUnchanged(path, entry))
        ? entry.author
        : undefined;
    },
    resolve: (path, followLast) => spell(resolvePath(path, followLast, context.lookup)),
    shown: (path) => excerpt(readable(pathBelow(places.workingRoot, path) ?? path), 150),
    refuse: (cause, source, path) => refusals.push({ cause, source, path }),
    refusals,
    losses: new Map(),
    refChanges: [],
    steps: { runs: [], changes: [] },
    earlier: [],
    histories: new Map(),
    backups: [],
    moves: [],
    indexChanged: false,
    ignoresChanged: false,
    mayRepeat: false,
  };
}

export function historyOf({
  assessment,
  repository,
}: {
  assessment: Assessment;
  repository: Repository;
}): History {
  const history = assessment.histories.get(repository) ?? {
    added: [],
    committed: [],
    stashed: [],
    popped: [],
    unstashed: false,
    stashChanges: 0,
    switches: [],
  };
  assessment.histories.set(repository, history);
  return history;
}

const WEIGHTS: Record<Severity, number> = { overwrite: 0, discard: 2, sweep: 4 };

/** Of two steps that would destroy the same thing, the worse counts. */
export function addLoss(assessment: Assessment, loss: Loss): void {
  const key = itemKey(loss.item);
  const weight = ({ severity, optional }: Loss): number => WEIGHTS[severity] + Number(!optional);
  const earlier = assessment.losses.get(key);
  const worse = earlier && weight(earlier) >= weight(loss) ? earlier : loss;
  const mayStay = (each: Loss): boolean => "onlyIfGone" in each.item;
  // A file that one step may delete, another may overwrite.
  const surer = earlier && mayStay(loss) ? earlier : loss;
  assessment.losses.set(key, { ...worse, item: surer.item });
}
