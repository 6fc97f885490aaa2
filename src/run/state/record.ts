import { normalize } from "node:path";
import { sha256 } from "../../base/sha256.ts";
import { projectOf } from "../../base/state-folder.ts";
import { toolPath } from "../calls.ts";
import type { Context } from "../context.ts";
import { type HookEvent, isCall } from "../events.ts";
import { appendToLog, type Decision, type LogEntry } from "./log.ts";
import { callKey } from "./permissions.ts";

const ID_LENGTH = 8;
const MAX_COMMAND = 4000;
const MAX_REASON = 1000;
/** Redaction reads past the cut, so that it still knows a secret that the cut goes through. */
const PAST_THE_CUT = 4000;

export interface Occurrence extends Decision {
  recipe: string;
  /** Nothing if the input could not be read. */
  event: HookEvent | undefined;
  /** `hookkit allow` may let the call through. */
  allowable?: boolean;
}

/** Writes to the decision log, and gives the entry. Nothing in a trial, or if the log fails. */
export async function record(
  occurrence: Occurrence,
  context: Context,
): Promise<LogEntry | undefined> {
  if (context.trial) return undefined;
  try {
    const entry = await entryFor(occurrence, context);
    appendToLog(context, entry);
    return entry;
  } catch {
    return undefined;
  }
}

async function entryFor(occurrence: Occurrence, context: Context): Promise<LogEntry> {
  const { recipe, event, verdict, reason, allowable } = occurrence;
  const time = new Date().toISOString();
  // Hashing loads node:crypto, which a save, with an id of its own, can do without.
  const needsKey = allowable || occurrence.id === undefined;
  const key = needsKey && event && isCall(event) ? callKey(event, context) : undefined;
  const command = event?.kind === "shell" ? event.command : "";
  const hidden = await withoutSecrets(command, MAX_COMMAND);
  const paths = event ? pathsOf(event, context).join(", ") : "";
  return {
    id: occurrence.id ?? (key ?? sha256(time + recipe)).slice(0, ID_LENGTH),
    time,
    agent: context.wire.name,
    recipe,
    verdict,
    ...(command && { command: hidden }),
    ...(paths && { path: await withoutSecrets(paths, MAX_COMMAND) }),
    reason: await withoutSecrets(withoutQuotedSecrets(reason, command, hidden), MAX_REASON),
    project: projectOf(context.root(), context.home),
    cwd: event?.cwd ?? context.root(),
    session: event?.session,
    key: allowable ? key : undefined,
  };
}

function pathsOf(event: HookEvent, context: Context): string[] {
  if (!isCall(event)) return [];
  const named = event.kind === "edit" ? event.edits : "path" in event ? [event] : [];
  return named.map(({ path }) => normalize(toolPath(path, event, context)));
}

async function withoutSecrets(text: string, length: number): Promise<string> {
  const { redact } = await import("../../secrets/redaction/index.ts");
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
