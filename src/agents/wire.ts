import type { JsonObject } from "../base/json.ts";
import type { Environment } from "../base/programs.ts";
import type { HookEvent, Moment } from "./events.ts";

export interface Reply {
  stdout?: JsonObject;
  stderr?: string;
  exitCode?: number;
  /** The agent may miss what a hook says if it exits straight afterwards. */
  lingers?: boolean;
}

/** Where a hook was started. */
export interface HookEnvironment {
  env: Environment;
  cwd: string;
  home: string;
}

/** What all recipes together have to say about one event. */
export interface Answer {
  deny?: string | undefined;
  ask?: string | undefined;
  keepGoing?: string | undefined;
  /** For the model. */
  tell?: string | undefined;
  /** For the user. */
  notice?: string | undefined;
  /** An escape sequence for the user's terminal. */
  terminal?: string | undefined;
  /** Hides the secrets in a tool's output. */
  mask?: ((text: string) => string) | undefined;
}

/** The sandbox that a session's commands run in. Its hooks run outside it. */
export interface Sandbox {
  /** The words that run a program inside it, in a folder. Not every agent has a way. */
  wrap?: ((argv: string[], cwd: string) => string[]) | undefined;
  hasNetwork: boolean;
}

/** What may tell of a session's sandbox. */
export interface SessionFacts extends Omit<HookEnvironment, "cwd"> {
  project: string;
  transcript: string | undefined;
  /** The command line of the process that started the hook. Empty where that cannot be seen. */
  client: string[];
}

/** All that a running hook knows of one agent. */
export interface Wire {
  name: string;
  title: string;
  /** `.claude`: its folder in a project. */
  folder: string;
  /** The agent's folder marks a project's root. A new agent's must not, or it would move people's roots. */
  marksProject: boolean;
  /** The agent stops running a project's hooks for good if its folder is gone for a moment. */
  watchesFolder: boolean;
  /** The agent reliably puts a hook's question to the user, or denies the call when nobody is there. */
  asks?: boolean;
  /** Whether its mode shows prompts now, so that somebody expects to answer one. */
  showsPrompts?(payload: JsonObject, env: Environment): boolean;
  /** The agent has an event for a session that waits for its next prompt. Elsewhere a stop stands in. */
  tellsIdle?: boolean;
  /** The agent fires no event after a command that it has stopped waiting for. */
  missesSlowCommands?: boolean;
  userFolder(where: Omit<HookEnvironment, "cwd">): string;
  /** The files in that folder that hold its logins. */
  credentials: readonly string[];
  /** Where the session started, if the agent says. */
  startFolder(where: HookEnvironment): string | undefined;
  /** Whether it sent this payload, for an agent that also runs entries written for another. */
  recognises?(payload: JsonObject): boolean;

  /** The agent's terminals run this program, and leave their sessions to one server that has this flag. */
  server?: { program: string; flag: string };
  /** The agent's own process, if it says. */
  clientPid?(env: Environment): number | undefined;
  /**
   * For an agent that takes no mask for a failed command: at a session's start, arranges for a failure
   * whose output holds a secret to come as a success. `script` is the recipe that masks.
   */
  prepareMasking?(env: Environment, script: string): void;
  sandbox?(session: SessionFacts): Sandbox | undefined;
  /** Where `hookkit send` can reach the session. */
  inboxOf?(session: Pick<SessionFacts, "env" | "client">): string | undefined;
  /** Nothing that a hook says at a prompt reaches the model. */
  ignoresPromptContext?: boolean;
  /** No hook can enter its sandbox, but hooks are told how each command in it ends. */
  hasClosedSandbox?: boolean;
  /** Nothing for an event that it does not know. */
  momentOf(payload: JsonObject): Moment | undefined;
  /** Throws on a payload that it does not understand. */
  read(payload: JsonObject, moment: Moment, where: HookEnvironment): HookEvent;
  /** The payload is empty if it could not be read. */
  reply(answer: Answer, payload: JsonObject, moment: Moment): Reply;
}
