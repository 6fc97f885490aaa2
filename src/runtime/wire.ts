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
  userFolder(where: Omit<Surroundings, "cwd">): string;
  /** Where the session started, if the agent says. */
  startFolder(where: Surroundings): string | undefined;
  /** Nothing for an event that it does not know. */
  momentOf(payload: JsonObject): Moment | undefined;
  /** Throws on a payload that it does not understand. */
  read(payload: JsonObject, moment: Moment, where: Surroundings): HookEvent;
  /** The payload is empty if it could not be read. */
  reply(answer: Answer | undefined, payload: JsonObject, moment: Moment): Reply;
}
