import type { Effect } from "../base/effect.ts";
import type { JsonObject } from "../base/json.ts";
import { forwardSlashes, locate } from "../base/paths.ts";
import type { Dialect } from "../shell/index.ts";

// What happened, in terms that hold for every agent.

interface BaseEvent {
  cwd: string;
  session: string | undefined;
  /** The file in which the agent keeps the conversation. */
  transcript: string | undefined;
  inSubagent: boolean;
  /** What the agent compares a matcher with: a tool's name, or why a session starts. */
  matched: string | undefined;
}

interface AnyCall extends BaseEvent {
  /** Whether the tool succeeded, once it has run and where the agent tells. */
  ok: boolean | undefined;
  /** The tool, and its input, in the agent's own terms. */
  name: string;
  input: JsonObject;
  /** What the model is about to be shown, once the tool has run. */
  output: string;
  /** The agent takes another output in its place. */
  canMask: boolean;
  /** The agent's own name for the call. */
  id?: string | undefined;
  /** The id of a call that hooks have seen already, if this one only carries that out. */
  partOf?: string | undefined;
}

export interface ShellCall extends AnyCall {
  kind: "shell";
  command: string;
  dialect: Dialect;
  /** The agent asks its tool not to wait for it. */
  inBackground?: boolean;
}

export interface EditCall extends AnyCall {
  kind: "edit";
  /** With paths as the agent gave them. */
  edits: Effect[];
  /** The text that one of those files would have afterwards, where the call tells. */
  textAfter(path: string, before: string): string | undefined;
}

export interface ReadCall extends AnyCall {
  kind: "read";
  path: string;
}

export interface SearchCall extends AnyCall {
  kind: "search";
  /** A regular expression. */
  pattern: string;
  path: string;
  /** Further places, where one call can search several. */
  morePaths?: string[];
  /** Only files that match this are searched. */
  glob: string | undefined;
  ignoresCase: boolean;
  /** The search shows the lines that match, and not only the files' names or a count. */
  showsLines: boolean;
  /** The search also searches the files that git ignores. */
  readsIgnored?: boolean;
}

/** A call that names no command and no file. */
export interface OtherCall extends AnyCall {
  kind: "other";
  /** The call deletes the worktree that the agent is in, with its branch. */
  discardsWorktree?: boolean;
}

export type Call = ShellCall | EditCall | ReadCall | SearchCall | OtherCall;
export type Tool = Call["kind"];

export interface SessionStart extends BaseEvent {
  kind: "sessionStart";
  /** `startup`, `resume`, `clear` or `compact`. */
  source: string;
}

export interface Prompt extends BaseEvent {
  kind: "prompt";
  text: string;
}

export interface Stop extends BaseEvent {
  kind: "stop";
  /** The agent's last words. */
  message: string | undefined;
  /** This stop follows one that a hook blocked. */
  continuing: boolean;
  planning: boolean;
  /** Work is still running in the background, and another stop will follow it. A server is no such work. */
  busy: boolean;
  /** How many tokens the model's context holds, where the agent tells. */
  contextSize?: number | undefined;
  /** The user or an error ended the turn. */
  interrupted?: boolean;
}

export interface Waiting extends BaseEvent {
  kind: "waiting";
  /** What the agent wants the user to know. */
  message: string | undefined;
  /** Exactly what it asks, where the event tells: "Permission to run npm publish". */
  request?: string | undefined;
  /** The agent asks nothing, and waits for the next prompt. */
  idle?: boolean;
  /** The event comes some time after the wait began. */
  reminder?: boolean;
  /** A reminder will follow, if the user does not answer soon. */
  early?: boolean;
}

export interface SessionEnd extends BaseEvent {
  kind: "sessionEnd";
}

/** The event of each moment at which a recipe can run. */
interface Events {
  before: Call;
  after: Call;
  sessionStart: SessionStart;
  prompt: Prompt;
  stop: Stop;
  waiting: Waiting;
  sessionEnd: SessionEnd;
}

export type Moment = keyof Events;
export type HookEvent = Events[Moment];

export function isCall(event: HookEvent): event is Call {
  return "ok" in event;
}

/** A path that a tool names, made absolute. */
export function toolPath(path: string, { cwd }: Call, home: string): string {
  return locate(
    forwardSlashes(cwd),
    path.replace(/^~(?=[\\/])/, () => home),
  );
}
