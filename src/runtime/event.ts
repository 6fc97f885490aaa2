import type { Effect } from "../base/effect.ts";
import type { JsonObject } from "../base/json.ts";
import type { Environment } from "../base/programs.ts";
import type { Dialect } from "../shell/index.ts";

/** What happened, in terms that hold for every agent. */
export interface HookEvent {
  /** The agent's own name for the event. */
  name: string | undefined;
  cwd: string;
  session: string | undefined;
  /** The shell command that is about to run, or ran. */
  command: { text: string; dialect: Dialect } | undefined;
  /** What an edit tool does, with paths as the agent gave them. */
  edits: Effect[];
  /** Whether the tool succeeded, where the event tells. */
  ok: boolean | undefined;
  /** What the agent wants the user to know. */
  message: string | undefined;
  /** The user has just sent a prompt. */
  prompted: boolean;
  /** This stop follows one that a hook blocked. */
  continuing: boolean;
  planning: boolean;
}

export interface Answer {
  kind: "deny" | "ask" | "keep-going" | "context" | "tell-user" | "terminal";
  text: string;
}

export interface Reply {
  stdout?: JsonObject;
  stderr?: string;
  exitCode?: number;
}

/** All that a running hook knows of one agent. */
export interface Adapter {
  title: string;
  /** `.claude`: its folder in a project and, by default, in the home folder. */
  folder: string;
  /** The variable that moves the user's folder. */
  folderVariable: string;
  /** Where the session started, if the agent says. */
  startFolder(env: Environment): string | undefined;
  read(payload: JsonObject): HookEvent;
  reply(answer: Answer, eventName: string): Reply;
}
