import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Call, Prompt, RecipeAnswer, SessionStart, Stop } from "../../src/api.ts";
import { basesOf, isRunning, KEEP_FOLDER, quoted, startedSince } from "../../src/api.ts";
import {
  attempt,
  errorMessage,
  excerpt,
  findGitTree,
  isInside,
  isKnown,
  kindOf,
  pathBelow,
  pathMatcher,
  personalFolder,
  plural,
  realPath,
  resolvePath,
  sha256,
} from "../../src/base/index.ts";
import type { Look, Loss, OpenCall, Watch } from "../../src/saves/index.ts";
import { closeCall, lookAgain, openCalls, partOf, writeCall } from "../../src/saves/index.ts";
import type { Change } from "../../src/shell/index.ts";
import { isAmong } from "../../src/shell/index.ts";
import type { WorkContext } from "./options.ts";
import { madeDuring } from "./session-start.ts";

// Beneath the guard: a checkpoint around each call, and a word when one has destroyed work.

const MAX_NAMED = 5;
/** What these put in a file is the agent's own text. */
const TYPISTS = "cat echo printf tee";
const STARTS_JOB = /(?<![&<>|])&(?![&>])|\b(?:nohup|setsid|disown|start-job|start-process)\b/i;

/** False in a trial, and where another scope with the same options does it. */
export function keepsCopies(context: WorkContext): boolean {
  return !context.trial && context.isFirst(sessionKey(undefined, context));
}

export function sessionKey(session: string | undefined, { agent, options }: WorkContext): string {
  // Two scopes with different options each keep checkpoints of their own.
  return JSON.stringify([agent, session, options.disposable, options.precious]);
}

/** The whole checkout, unless that is a repository of dotfiles in the home folder. */
export function watchedRoot({ root, home }: WorkContext): string {
  const top = findGitTree(root)?.root;
  return resolvePath(top && !isInside(realPath(home), top) ? top : root, true);
}

/** A line such as `cd ../cart && make clean` works in another worktree of the project. */
function rootOfCall(context: WorkContext): string {
  const root = watchedRoot(context);
  const folders = context.analysis.runs.flatMap(({ name, cwd }) => (name === "cd" ? [] : cwd));
  const [first, ...others] = [...new Set(folders)].map((cwd) => findGitTree(cwd));
  const isWorktree =
    first &&
    folders.every(isKnown) &&
    others.every((tree) => tree?.root === first.root) &&
    first.commonDir === findGitTree(root)?.commonDir &&
    !isInside(context.home, first.root);
  return isWorktree ? resolvePath(first.root, true) : root;
}

function watchOf(session: string, root: string, context: WorkContext): Watch {
  const { env, options, timeLeft } = context;
  const bases = basesOf(context);
  const [isPrecious, isListed] = [options.precious, options.disposable].map((patterns) =>
    pathMatcher(patterns, bases, { ignoreCase: false }),
  );
  return {
    env,
    home: context.home,
    session,
    root,
    // With time to spare for the answer.
    timeLeft: () => timeLeft() - 500,
    precious: options.precious,
    isPrecious: (path, isFolder) => Boolean(isPrecious?.(path, isFolder)),
    isDisposable: (path, isFolder) => isListed?.(path, isFolder) || isHookkitsOwn(path),
  };
}

/** Built files come back with `hookkit update`. */
function isHookkitsOwn(path: string): boolean {
  return (
    path.includes(`/${KEEP_FOLDER}/`) ||
    /\/\.agents\/hookkit(?:-local)?\/(?:run|start|runtime|cli|recipes\/[^./]+)$/.test(path)
  );
}

/** Takes a checkpoint, and tells of a loss. A failure is told once, and stops nothing. */
function look(
  watch: Watch,
  calls: OpenCall[],
  context: WorkContext,
  how: Pick<Look, "only" | "describe"> & { ended?: OpenCall } = {},
): RecipeAnswer & { leftOut?: string[] } {
  try {
    const isShared = calls.some((call) => call !== how.ended);
    const { loss, leftOut } = lookAgain(watch, {
      ...how,
      calls,
      isShared,
      only: isShared ? undefined : how.only,
    });
    return { ...(loss && announce(loss, watch.root, context)), leftOut };
  } catch (error) {
    const notice = `protect-work took no checkpoint, so undo may miss work: ${excerpt(errorMessage(error), 300)}`;
    return context.isNews("no checkpoint") ? { notice } : {};
  }
}

function announce({ save, items }: Loss, root: string, { cli, record }: WorkContext): RecipeAnswer {
  const names = [
    ...new Set(
      items.map((item) =>
        "path" in item
          ? (pathBelow(root, item.path) ?? item.path)
          : `the ${item.kind === "commits" ? "commits of" : item.kind} ${item.name}`,
      ),
    ),
  ];
  const rest = names.length - MAX_NAMED;
  const listed =
    names
      .slice(0, MAX_NAMED)
      .map((name) => excerpt(name, 150))
      .join(", ") + (rest > 0 ? ` and ${plural(rest, "other")}` : "");
  const news = `protect-work: ${quoted(save.command)} destroyed uncommitted work: ${listed}.`;
  record({
    id: save.id,
    verdict: "save",
    reason: `It destroyed ${listed}. Saved in ${save.folder}.`,
  });
  return {
    notice: `${news} To restore it, run: ${cli} undo ${save.id}`,
    tell: `${news} If that was not meant, tell the user, who can restore it with: ${cli} undo ${save.id}`,
  };
}

function activeCalls({ session, root }: Watch, context: WorkContext): OpenCall[] {
  return openCalls(context, session).filter((call) => call.root === root && !call.isOverdue);
}

/** A call stays open while something that it started runs. Any other is closed, or kept as overdue. */
function followUp(calls: OpenCall[], context: WorkContext, turnIsOver: boolean): void {
  for (const call of calls) {
    const jobs =
      call.jobs?.filter(isRunning) ?? (call.only ? [] : startedSince(call.since, call.root));
    if (jobs.length > 0) writeCall(context, { ...call, jobs });
    else if (call.jobs || turnIsOver) closeCall(context, call);
    else writeCall(context, { ...call, isOverdue: true });
  }
}

/** At a prompt, at a stop, and when a session starts. */
export function betweenTurns(
  event: SessionStart | Prompt | Stop,
  context: WorkContext,
): RecipeAnswer | undefined {
  const watch = watchOf(sessionKey(event.session, context), watchedRoot(context), context);
  const calls = activeCalls(watch, context);
  for (const call of openCalls(context, watch.session))
    if (call.isOverdue) closeCall(context, call);
  if (event.kind === "stop" && calls.length === 0) return undefined;
  const { leftOut = [], ...answer } = look(watch, calls, context);
  attempt(() => followUp(calls, context, true));
  if (event.kind === "stop") return { notice: answer.notice };
  return answer.notice ? answer : { notice: limitsNotice(leftOut, watch) };
}

/** Says once for each file or folder that it is not covered. */
function limitsNotice(leftOut: string[], watch: Watch): string | undefined {
  const { root } = watch;
  const tops = [
    ...new Set(leftOut.map((path) => pathBelow(root, path)?.replace(/\/.*/s, "/") ?? root)),
  ];
  const news = tops.filter((top) =>
    attempt(() => [
      writeFileSync(
        join(personalFolder(watch, partOf(root)), `told-${sha256(top).slice(0, 16)}`),
        "",
        { flag: "wx" },
      ),
    ]),
  );
  if (news.length === 0) return undefined;
  if (isInside(watch.home, root))
    return "protect-work keeps no checkpoint of the home folder. Start the agent in a project.";
  const listed = news
    .slice(0, MAX_NAMED)
    .map((name) => excerpt(name, 100))
    .join(", ");
  return `protect-work's checkpoints leave out what is too large or too many in: ${listed}${news.length > MAX_NAMED ? " and more" : ""}. Its precious option keeps more.`;
}

export function beforeCall(
  call: Call,
  context: WorkContext,
  save: string | undefined,
): RecipeAnswer | undefined {
  const watch = watchOf(sessionKey(call.session, context), rootOfCall(context), context);
  const prediction = predict(call, context);
  const calls = activeCalls(watch, context);
  const { leftOut: _, ...answer } = look(watch, calls, context, { only: prediction.only });
  attempt(() => {
    followUp(calls, context, false);
    writeCall(context, {
      ...prediction,
      session: watch.session,
      id: idOf(call),
      root: watch.root,
      save,
    });
  });
  return answer;
}

export function afterCall(call: Call, context: WorkContext): RecipeAnswer | undefined {
  const session = sessionKey(call.session, context);
  const ended = openCalls(context, session).find(({ id }) => id === idOf(call));
  if (!ended) return undefined;
  const describe = (): string =>
    call.kind === "shell" ? context.secrets.hide(call.command) : call.name;
  // The call may have left the agent in another folder.
  const watch = watchOf(session, ended.root, context);
  const others = activeCalls(watch, context).filter(({ id }) => id !== ended.id);
  const { leftOut: _, ...answer } = look(watch, [...others, ended], context, {
    only: ended.only,
    ended,
    describe,
  });
  const leavesJob = call.kind === "shell" && (call.inBackground || STARTS_JOB.test(call.command));
  if (leavesJob) followUp([{ ...ended, isOverdue: false }], context, process.platform !== "win32");
  else closeCall(context, ended);
  return answer;
}

function idOf(call: Call): string {
  return call.id ?? sha256(JSON.stringify([call.name, call.input]));
}

function predict(call: Call, context: WorkContext): Omit<OpenCall, "session" | "id" | "root"> {
  const { analysis, lookup, temp, root } = context;
  // git's own deletes, and those of a search, name no file.
  const direct = analysis.changes.filter(
    ({ path, run }) =>
      isKnown(path) && run?.name !== "git" && !run?.parent?.items && run?.name !== "find",
  );
  const pathsOf = (changes: Change[]): string[] => [
    ...new Set(changes.map(({ path, action }) => resolvePath(path, action === "write", lookup))),
  ];
  const isTyped = ({ action, run, copyOf }: Change): boolean =>
    action === "write" && !copyOf && (run?.output.to !== "file" || isAmong(run.name, TYPISTS));
  const isScratch = (path: string): boolean =>
    !isInside(path, root) && isInside(path, realPath(temp));
  const named = pathsOf(direct);
  return {
    since: Date.now(),
    // A command's arguments may hold a secret, and looking for one is left until there is a loss.
    command:
      call.kind === "shell"
        ? excerpt([...new Set(analysis.runs.map(({ name }) => name))].join(", "), 100)
        : call.name,
    typed: pathsOf(direct.filter(isTyped)),
    // A folder that was there before the session holds more than the agent has in mind.
    named: named.filter(
      (path) => kindOf(path) !== "folder" || madeDuring(context, call.session)(path),
    ),
    moved: pathsOf(direct.filter(({ action }) => action === "move")),
    only: call.kind === "edit" ? named.filter((path) => !isScratch(path)) : undefined,
  };
}
