// The interface of a recipe. It has no imports, since the package ships this file as its types.

interface Described {
  summary: string;
  /** Setting it makes a guard deny less. */
  loosens?: boolean;
  /** The only values that a text, or a list's items, can have. */
  choices?: readonly string[];
  /** The list holds path patterns. */
  paths?: boolean;
}

/** An option that a team sets in hookkit.json, or with `--set`. */
export type OptionSpec = Described &
  (
    | { type: "boolean"; default: boolean }
    | { type: "integer"; default: number; min?: number; max?: number }
    | { type: "text"; default: string }
    | { type: "list"; default: readonly string[] }
  );

export type OptionSpecs = Record<string, OptionSpec>;

interface ValueTypes {
  boolean: boolean;
  integer: number;
  text: string;
  list: readonly string[];
}

export type Options<Specs extends OptionSpecs = OptionSpecs> = {
  [Key in keyof Specs]: ValueTypes[Specs[Key]["type"]];
};

// biome-ignore lint/suspicious/noExplicitAny: a recipe in JavaScript declares no types for its options
export interface RecipeContext<Values = Record<string, any>> {
  options: Values;
  /** The project's root. In a worktree, that worktree's. */
  root: string;
  /** The folder that the agent is in. */
  cwd: string;
  /** `claude`, `codex`, `gemini`, `copilot` or `cursor`. */
  agent: string;
  /** Whether a path matches gitignore-style patterns, which start at the root. */
  matches(path: string, patterns: readonly string[]): boolean;
  /** Runs git in the root. Gives its trimmed output, or undefined if it fails. */
  git(...args: string[]): string | undefined;
}

/** A program that a command would run. `sudo rm x` is two: `sudo`, and `rm`. */
export interface ProgramRun {
  /** Without its folder or extension, in lower case. */
  name: string;
  /** From the program on. What cannot be known beforehand is `…`. */
  argv: string[];
  cwd: string;
}

export interface PathChange {
  /** Absolute, with forward slashes. What cannot be known beforehand is `…`. */
  path: string;
  action: "write" | "replace" | "move" | "delete";
}

export interface Message {
  /** For the model. */
  tell?: string | undefined;
  /** For the user. */
  notice?: string | undefined;
}

export interface Judgement extends Message {
  /** Stops the call. The model gets this reason. */
  deny?: string | undefined;
  /** Asks the user where the agent can, and else denies. */
  ask?: string | undefined;
}

export interface StopAnswer extends Pick<Message, "notice"> {
  /** Sends the agent back to work, with this order. */
  keepGoing?: string | undefined;
}

// biome-ignore lint/suspicious/noConfusingVoidType: a handler may end with no return statement
type Maybe<Answer> = Answer | undefined | void;

type Handler<Event, Answer> = (
  event: Event,
  context: RecipeContext,
) => Maybe<Answer> | Promise<Maybe<Answer>>;

/** A tool call, as `hookkit test` takes it. */
export type Example = { bash: string } | { write: string } | { read: string };

/** An event for `tryRecipe`. With `output`, a call has run, and goes to the `after` handlers. */
export type Trial =
  | (Example & { output?: string })
  | { tool: string; input?: Record<string, unknown> }
  | { sessionStart: "startup" | "resume" | "clear" | "compact" }
  | { prompt: string }
  | { stop: true };

export interface TrialSettings {
  /** Whose payload it is. The default is `claude`. */
  agent?: string;
  options?: Record<string, unknown>;
  /** The project. The default is the current folder. */
  cwd?: string;
}

/** Sends an event to a recipe's file as an agent would, and gives its answer. Rejects if the recipe fails. */
export declare function tryRecipe(
  file: string | URL,
  trial: Trial,
  settings?: TrialSettings,
): Promise<Judgement & StopAnswer>;

export interface Recipe {
  summary: string;
  options?: OptionSpecs;
  /** Calls that it must deny and pass. `hookkit test --recipe` tries them. */
  examples?: { deny?: Example[]; pass?: Example[] };
  /** A recipe with one of these is a guard. */
  before?: {
    shell?: Handler<{ command: string; runs: ProgramRun[] }, Judgement>;
    /** From edit tools, patches and the shell alike. */
    change?: Handler<{ changes: PathChange[] }, Judgement>;
    /** From tools that read or search, and from commands such as `cat`. */
    read?: Handler<{ paths: string[] }, Judgement>;
    /** Any other tool, MCP's included. */
    tool?: Handler<{ name: string; input: Record<string, unknown> }, Judgement>;
  };
  after?: {
    edit?: Handler<{ paths: string[] }, Message>;
    shell?: Handler<{ command: string; output: string }, Message>;
  };
  sessionStart?: Handler<{ source: string }, Message>;
  prompt?: Handler<{ text: string }, Message>;
  stop?: Handler<Record<never, never>, StopAnswer>;
}
