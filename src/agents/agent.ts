import type { JsonObject } from "../base/json.ts";
import type { Environment } from "../base/programs.ts";
import type { Node } from "../settings/documents/tree.ts";
import type { Load, Loader } from "../settings/load.ts";
import type { Host, Scope, Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { EntryShape } from "./entries.ts";
import type { Moment } from "./events.ts";
import type { Launch } from "./launch.ts";
import type { StarterTerms } from "./starter.ts";
import type { Binding, Trigger } from "./triggers.ts";
import type { Wire } from "./wire.ts";

/** What a line of a transcript shows: the session is at work, or its turn was cut short. */
export type Progress = "working" | "idle";

/** All that hookkit knows of one agent. Code elsewhere asks it to do things, and never which it is. */
export interface Agent extends Host {
  /** `.claude`: its folder in a project. */
  folder: string;
  /** Files and folders which show that a project uses it. */
  signs: readonly string[];
  /** Files that it reads, but other agents do too. They count for a user who has this agent. */
  sharedSigns?: readonly string[];
  wire: Wire;
  /** The agent's own events for one of a recipe's triggers. */
  bind(trigger: Trigger): Binding[];
  watch: SettingsWatch;
  /** The settings file of each scope that it has, within its folder. */
  files: Partial<Record<Scope, string>>;
  /** Every file that gives it hooks here. */
  sources(workspace: Workspace, load: Load): Promise<Source[]>;
  loader: Loader;
  /** For an agent that also runs the hooks in another's files. */
  guest?: Guest;
  entries: EntryShape;
  launch: Launch;
  /** What the user must still do before a new entry in this scope runs. */
  trustStep?(workspace: Workspace, scope: Scope): string | undefined;
  /** What a recipe that depends on this moment cannot do in it. It completes "In <agent>, <recipe> …". */
  limits?: Partial<Record<Moment, string>>;
  /** Where its starter for an event differs from the usual one. */
  starter?(event: string, usual: StarterTerms): Partial<StarterTerms>;
  /** Why `hookkit new` can write no starter for this event, if it cannot. */
  noStarter?(event: string, matcher: string | undefined): string | undefined;
  /** Reads one line of its transcript for `status`. Without this, only its hooks tell. */
  progressIn?(entry: JsonObject): Progress | undefined;
  /** The tokens in the model's context by that line of its transcript, and how many fit if it says. */
  tokensIn?(entry: JsonObject): { used: number; size?: number } | undefined;
  /** Gives a session a note, and starts a turn if it is idle. `inbox` is from the wire. Rejects if it cannot. */
  wake?(session: { id: string; inbox: string }, text: string, env: Environment): Promise<void>;
}

/** The files through which an agent could switch its guards off. */
export interface SettingsWatch {
  /** From a project's root. */
  inProject: readonly string[];
  /** A path that ends in / is a folder of such files. */
  elsewhere(userFolder: string): string[];
  /** The settings in one of them that switch hooks off. */
  switchesIn(root: Node | undefined): string[];
  /** The records in one of them without which the agent skips hooks. */
  trustIn?(root: Node | undefined): string[];
}

export interface Guest {
  /** The agent runs a handler whatever its `if` says. */
  ignoresIf?: boolean;
  /** The other agent's files, as this one reads them. */
  sources(workspace: Workspace, load: Load): Promise<Source[]>;
}
