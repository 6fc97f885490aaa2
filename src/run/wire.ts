import type { JsonObject } from "../base/json.ts";
import type { Environment } from "../base/programs.ts";
import type { Answer } from "./answers.ts";
import type { HookEvent, Moment } from "./events.ts";

export interface Reply {
  stdout?: JsonObject;
  stderr?: string;
  exitCode?: number;
}

/** Where a hook was started. */
export interface Surroundings {
  env: Environment;
  cwd: string;
  home: string;
}

/** What a settings file does to the guards. */
export interface Watched {
  /** Its entries by event, in matcher groups or in flat lists. */
  hooks?: unknown;
  /** The environment that it gives to hooks. */
  variables?: unknown;
  /** The settings in it that switch hooks off. */
  switches: string[];
  /** The records in it without which the agent skips hooks. */
  trust?: string[];
  /** The agent skips an entry that has changed or moved, until the user trusts it again. */
  isTrustedAsWritten?: boolean;
}

/** The files through which an agent could switch its guards off. A path that ends in / is a folder of them. */
export interface SettingsWatch {
  /** From a project's root. */
  inProject: readonly string[];
  elsewhere(userFolder: string): string[];
  /** Nothing if the agent would drop a file with this text. */
  read(file: string, text: string): Watched | undefined;
}

/** All that a running hook knows of one agent. */
export interface Wire {
  name: string;
  title: string;
  /** `.claude`: its folder in a project. */
  folder: string;
  /** That folder marks a project's root. A new agent's must not, or it would move people's roots. */
  marksProject: boolean;
  /** It stops running a project's hooks for good if that folder is gone for a moment. */
  watchesFolder: boolean;
  /**
   * How the front knows a call of a POSIX shell: a field with this value. Fields are paths of keys,
   * such as `tool_input.command`. A call that it does not know goes to Node.
   */
  shellCalls: readonly { field: string; value: string; command: string }[];
  /** It can put a hook's question to the user, unless this is false. */
  asks?: boolean;
  settings: SettingsWatch;
  userFolder(where: Omit<Surroundings, "cwd">): string;
  /** The files in that folder that hold its logins. */
  credentials: readonly string[];
  /** Where the session started, if the agent says. */
  startFolder(where: Surroundings): string | undefined;
  /** Whether it sent this payload, for an agent that also runs entries written for another. */
  recognises?(payload: JsonObject): boolean;
  /** For such an agent, the file in its folder that holds hookkit's entries for it. */
  entriesFile?: string;
  /** Its terminals run this program, and leave their sessions to one server that has this flag. */
  server?: { program: string; flag: string };
  /** The agent's own process, if it says. */
  clientPid?(env: Environment): number | undefined;
  /** Nothing for an event that it does not know. */
  momentOf(payload: JsonObject): Moment | undefined;
  /** Throws on a payload that it does not understand. */
  read(payload: JsonObject, moment: Moment, where: Surroundings): HookEvent;
  /** The payload is empty if it could not be read. */
  reply(answer: Answer | undefined, payload: JsonObject, moment: Moment): Reply;
}
