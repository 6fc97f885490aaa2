import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { AGENTS } from "../../agents/index.ts";
import { Refusal, UsageError } from "../../base/errors.ts";
import { isInside, kindOf } from "../../base/files.ts";
import { findGitTree } from "../../base/git-tree.ts";
import { realPath } from "../../base/real-path.ts";
import { projectLabel } from "../../run/sessions/labels.ts";
import { leaveNote, MAX_NOTE_LENGTH } from "../../run/sessions/notes.ts";
import { readSession, sessionFile } from "../../run/sessions/session.ts";
import { secretsAround } from "../../run/shared-context.ts";
import { redact } from "../../secrets/redaction/index.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { canPrompt } from "../flags.ts";
import { fromHome } from "../formats/log-text.ts";
import { doneLine, print, printJson, safe } from "../output.ts";
import { changeState } from "../personal.ts";
import { foldersServing } from "../ports.ts";
import type { SessionReport } from "../sessions.ts";
import { currentSessions, TRACKER } from "../sessions.ts";

export interface SendFlags extends Flags {
  to?: string;
  port?: string;
  file?: string[];
}

/** Of piped text, the end is kept: that is where a test run has its failures. */
const MAX_PIPED = 7000;
const LOCAL_URL = /(?<![\w-])(?:localhost|(?<!\.)(?:127\.0\.0\.1|0\.0\.0\.0|\[::1\])):(\d{1,5})\b/g;

export async function send(
  workspace: Workspace,
  words: string[],
  flags: SendFlags,
): Promise<number> {
  const typed = words.join(" ");
  const text = await noteOf(workspace, typed, flags.file ?? []);
  const session = await choose(candidates(workspace, typed, flags), flags);
  const delivery = flags.dryRun ? null : await deliver(workspace, session, text);

  if (flags.json) printJson({ session, text, delivery });
  else if (delivery === null)
    print(
      `Would send to ${labelOf(session)}:`,
      ...text.split("\n").map((line) => `    ${safe(line)}`),
    );
  else if (delivery === "sent") print(doneLine(`Sent to ${labelOf(session)}`));
  else
    print(
      doneLine(`Left for ${labelOf(session)}`),
      "  It was not woken. The note waits for its next prompt, or the end of its turn.",
    );
  return 0;
}

async function noteOf(workspace: Workspace, typed: string, files: string[]): Promise<string> {
  const paths = files.map((file) => resolve(workspace.cwd, file));
  const missing = paths.find((path) => !kindOf(path));
  if (missing)
    throw new Refusal(`There is no file ${shown(workspace, missing)}. Nothing was sent.`);
  const parts = [typed, ...paths.map((path) => `File: ${path}`), await pipedText(workspace)];
  const text = stripVTControlCharacters(parts.filter((part) => part.trim()).join("\n\n")).replace(
    /(?![\t\n])\p{Cc}/gu,
    "",
  );
  if (!text)
    throw new UsageError(
      'Say what should change, as in: hookkit send "The price overlaps the button"',
    );
  if (text.length > MAX_NOTE_LENGTH)
    throw new Refusal(
      `A note has at most ${MAX_NOTE_LENGTH} characters. Pass the rest with --file.`,
    );
  // A client would take these for a command of its own.
  return /^\s*[/!]/.test(text) ? `Note: ${text}` : text;
}

async function pipedText(workspace: Workspace): Promise<string> {
  const { project, env, home } = workspace;
  if (process.stdin.isTTY) return "";
  let tail = "";
  // With more than is kept, so that a secret at the cut is still whole when it is hidden.
  for await (const chunk of process.stdin.setEncoding("utf8"))
    tail = (tail + chunk).slice(-10 * MAX_PIPED);
  // The text may come from the server of any session's worktree.
  const roots = new Set([project, ...currentSessions(workspace).map(({ folder }) => folder)]);
  const masked = [...roots].reduce(
    (text, root) => secretsAround({ root, project: root, env, home, temp: tmpdir() }).hide(text),
    stripVTControlCharacters(tail),
  );
  const hidden = redact(masked).trim();
  return hidden.length > MAX_PIPED ? `… (the start is cut)\n${hidden.slice(-MAX_PIPED)}` : hidden;
}

/** Refuses if there is none. */
function candidates(workspace: Workspace, typed: string, { to, port }: SendFlags): SessionReport[] {
  const sessions = currentSessions(workspace);
  if (sessions.length === 0)
    throw new Refusal(
      `No session is open, or none is tracked. To track them, run: hookkit add ${TRACKER}`,
    );
  const orRefuse = (found: SessionReport[], why: string): SessionReport[] =>
    found.length > 0 ? found : refuse(why, sessions);
  if (to !== undefined) {
    const isNamed = ({ session, branch, project, where }: SessionReport): boolean =>
      [session, branch, project, `${project} (${branch})`, where].includes(to) ||
      (to.length >= 8 && session.startsWith(to));
    return orRefuse(sessions.filter(isNamed), `No session is called "${to}".`);
  }

  const ports =
    port === undefined
      ? Array.from(typed.matchAll(LOCAL_URL), ([, digits = ""]) => digits)
      : [port];
  const folders = ports.flatMap((each) => {
    if (!/^\d{1,5}$/.test(each)) throw new UsageError(`--port takes a number, not "${each}".`);
    const serving = foldersServing(Number(each));
    return serving.length > 0
      ? serving
      : refuse(`No process of yours can be seen to listen on port ${each}.`, sessions);
  });
  const places = ports.length > 0 ? folders : [workspace.cwd];
  const isThere = ({ folder }: SessionReport): boolean =>
    places.some((place) => isInWorktree(place, folder));
  return orRefuse(
    sessions.filter(isThere),
    `No session is open in ${fromHome(workspace, places[0] ?? "")}.`,
  );
}

/** A worktree may lie inside its main checkout's folder. */
function isInWorktree(place: string, root: string): boolean {
  const [one, other] = [place, root].map((folder) => findGitTree(realPath(folder))?.root);
  return one === other && (one !== undefined || isInside(realPath(place), root));
}

async function choose(found: SessionReport[], flags: Flags): Promise<SessionReport> {
  const [only, second] = found;
  if (only && !second) return only;
  if (!canPrompt(flags)) refuse("Several sessions could be meant.", found);
  return (await import("../prompts.ts")).pickOne("Send it to which session?", found, labelOf);
}

function refuse(why: string, sessions: SessionReport[]): never {
  process.stderr.write(
    sessions.map((each) => `  --to ${safe(each.session)}  ${labelOf(each)}\n`).join(""),
  );
  throw new Refusal(`${why} Nothing was sent. Choose one of those above with --to.`);
}

function labelOf({ agent, project, branch, where }: SessionReport): string {
  const title = AGENTS.find(({ name }) => name === agent)?.title ?? agent;
  return safe(
    [title, projectLabel({ name: project, branch: branch ?? undefined }), where].join(" · "),
  );
}

async function deliver(
  workspace: Workspace,
  { agent, session: id }: SessionReport,
  text: string,
): Promise<"sent" | "waiting"> {
  const { inbox } = readSession(sessionFile(workspace, agent, id)) ?? {};
  const { wake } = AGENTS.find(({ name }) => name === agent) ?? {};
  const isSent =
    inbox &&
    (await wake?.({ id, inbox }, text, workspace.env).then(
      () => true,
      () => false,
    ));
  if (isSent) return "sent";
  changeState(workspace, () => leaveNote(workspace, { agent, id }, text));
  return "waiting";
}
