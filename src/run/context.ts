import type { Sandbox, Wire } from "../agents/wire.ts";
import type { JsonObject } from "../base/json.ts";
import type { Environment } from "../base/programs.ts";
import type { Lookup } from "../base/real-path.ts";
import type { KnownSecrets } from "../secrets/known.ts";
import type { Analysis } from "../shell/index.ts";
import type { OptionSpecs, Options, RecipeContext } from "./public.ts";
import type { Decision } from "./state/log.ts";

/** What a built-in recipe gets to work with. */
export interface Context<Specs extends OptionSpecs = OptionSpecs>
  extends RecipeContext<Options<Specs>> {
  env: Environment;
  home: string;
  temp: string;
  /** hookkit's folder, from which it runs. */
  folder: string;
  /** How the calling agent talks to hooks. */
  wire: Wire;
  /** What the call would run and change. An edit's changes are here too. */
  analysis: Analysis;
  /** Looks at each path once. */
  lookup: Lookup;
  /** Milliseconds until the hook must answer, with a margin before the agent ends it. */
  timeLeft(): number;
  /** `root`, unless the path is back in the project where the session started. */
  rootOf(path: string): string;
  /** The root of the project where the session started, wherever the agent has gone since. */
  project: string;
  /** How the user starts hookkit on this machine: `hookkit`, or the path of the folder's `cli`. */
  cli: string;
  /** hookkit itself is trying the hook, so it must save nothing and remember nothing. */
  trial: boolean;
  /** Adds to `hookkit log`. Denials, questions and failures get there without it. Never throws. */
  record(decision: Decision): void;
  /** False if hookkit in another scope has already done this for the same event. */
  isFirst(action: string): boolean;
  /** False if the session has already been told of this. */
  isNews(topic: string): boolean;
  /** The sandbox of the session's commands. A recipe runs the project's code inside it, or not at all. */
  sandbox(): Sandbox | undefined;
  /** The secret values within the agent's reach. They are read on first use. */
  secrets: KnownSecrets;
  /** The stored options of another recipe, if it runs here from any scope. */
  optionsOf(recipe: string): JsonObject | undefined;
}

/** The part of the context that all recipes share. */
export type Shared = Omit<
  Context,
  "options" | "record" | "timeLeft" | "optionsOf" | "secrets" | "sandbox" | "analysis"
>;
