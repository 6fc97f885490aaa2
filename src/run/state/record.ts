import { normalize } from "node:path";
import { type HookEvent, isCall, toolPath } from "../../agents/events.ts";
import type { Answer } from "../../agents/wire.ts";
import { attempt } from "../../base/errors.ts";
import { sha256 } from "../../base/sha256.ts";
import { projectOf } from "../../base/state-folder.ts";
import { redact } from "../../secrets/redaction/index.ts";
import type { Context } from "../context.ts";
import type { Outcome } from "../merge.ts";
import { objectionsIn } from "../merge.ts";
import { appendToLog, type Decision, type LogEntry } from "./log.ts";
import { callKey } from "./permissions.ts";

const ID_LENGTH = 8;
const MAX_COMMAND = 4000;
const MAX_REASON = 1000;
/** Redaction reads past the cut, so that it still knows a secret that the cut goes through. */
const PAST_THE_CUT = 4000;

interface Loggable extends Decision, Pick<LogEntry, "recipe" | "recipes"> {
  /** Nothing if the input could not be read. */
  event: HookEvent | undefined;
  /** `hookkit allow` may let the call through. */
  allowable?: boolean;
}

type Where = Pick<Context, "env" | "home" | "agent" | "root" | "trial" | "isFirst" | "secrets">;

/** Logs what came of an event, unless it simply passed. Gives the entry of a denial or a question. */
export function recordVerdict(
  { deny, ask }: Answer,
  outcomes: Outcome[],
  isAllowed: boolean,
  event: HookEvent | undefined,
  context: Where,
): LogEntry | undefined {
  for (const { recipe, answer, failed } of outcomes) {
    const reason = answer.keepGoing ?? (failed ? answer.notice : undefined);
    if (reason) record({ recipe, event, reason, verdict: failed ? "failure" : "block" }, context);
  }
  const objections = objectionsIn(outcomes);
  const recipes = [...new Set(objections.map(({ recipe }) => recipe))];
  const [recipe] = recipes;
  if (recipe === undefined) return undefined;
  const about = { recipe, event, ...(recipes.length > 1 && { recipes }) };
  if (isAllowed && !deny) {
    const reason = `Let through, as you allowed. ${objections.map(({ answer }) => answer.deny ?? answer.ask).join(" ")}`;
    return record({ ...about, verdict: "allow", reason }, context);
  }
  // What follows a reason's first line is for the model, such as a file with its secrets hidden.
  const isReason = (line: string): boolean => recipes.some((name) => line.startsWith(name));
  const text = (deny ?? ask ?? "").split("\n").filter(isReason).join("\n");
  const reason = recipes.length > 1 ? text : text.replace(`${recipe}: `, "");
  const allowable = !objections.some(({ final }) => final);
  return record({ ...about, verdict: deny ? "deny" : "ask", reason, allowable }, context);
}

/** Writes to the decision log, and gives the entry. Nothing in a trial, or if the log fails. */
export function record(loggable: Loggable, context: Where): LogEntry | undefined {
  if (context.trial) return undefined;
  return attempt(() => {
    const entry = entryFor(loggable, context);
    const action = `log ${entry.verdict} ${entry.key ?? entry.recipe + (loggable.id ?? "")}`;
    if (context.isFirst(action)) appendToLog(context, entry);
    return entry;
  });
}

function entryFor(loggable: Loggable, context: Where): LogEntry {
  const { recipe, recipes, event, verdict, reason, allowable } = loggable;
  const time = new Date().toISOString();
  const key = event && isCall(event) ? callKey(event, context.home) : undefined;
  const command = event?.kind === "shell" ? event.command : "";
  const hidden = withoutSecrets(context.secrets.hide(command), MAX_COMMAND);
  const paths = event ? pathsOf(event, context.home).join(", ") : "";
  return {
    id: loggable.id ?? (key ?? sha256(time + recipe)).slice(0, ID_LENGTH),
    time,
    agent: context.agent,
    recipe,
    ...(recipes && { recipes }),
    verdict,
    ...(command && { command: hidden }),
    ...(paths && { path: withoutSecrets(paths, MAX_COMMAND) }),
    reason: withoutSecrets(
      withoutQuotedSecrets(context.secrets.hide(reason), command, hidden),
      MAX_REASON,
    ),
    project: projectOf(context.root, context.home),
    cwd: event?.cwd ?? context.root,
    session: event?.session,
    key: allowable ? key : undefined,
  };
}

function pathsOf(event: HookEvent, home: string): string[] {
  if (!isCall(event)) return [];
  const named = event.kind === "edit" ? event.edits : "path" in event ? [event] : [];
  return named.map(({ path }) => normalize(toolPath(path, event, home)));
}

function withoutSecrets(text: string, length: number): string {
  const hidden = redact(text.slice(0, length + PAST_THE_CUT));
  const isWhole = hidden.length <= length && text.length <= length + PAST_THE_CUT;
  return isWhole ? hidden : `${hidden.slice(0, length)}…`;
}

/** A reason quotes pieces of the command, and in a piece a secret may no longer look like one. */
function withoutQuotedSecrets(reason: string, command: string, hidden: string): string {
  if (hidden === command) return reason;
  const [before, after] = [command, hidden].map((text) => text.replace(/[\p{Cc}\s]+/gu, " "));
  return reason.replace(/`([^`]*?)\u2026?`/g, (quote, piece: string) =>
    before?.includes(piece) && !after?.includes(piece) ? "`…`" : quote,
  );
}
