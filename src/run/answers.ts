interface Saying<Kind extends string> {
  kind: Kind;
  text: string;
  /** A line for the user beside it, where the agent can show one. */
  toUser?: string | undefined;
}

export interface Deny extends Saying<"deny"> {
  /** No one-time permission can lift it. */
  final?: boolean;
}
export type Ask = Saying<"ask">;
export type KeepGoing = Saying<"keep-going">;
export type AddContext = Saying<"context">;
export type TellUser = Saying<"tell-user">;
/** Its text is an escape sequence for the user's terminal. */
export type Terminal = Saying<"terminal">;

/** What a recipe may answer at each moment. */
export interface Answers {
  before: Deny | Ask | TellUser;
  after: AddContext | TellUser;
  sessionStart: AddContext | TellUser;
  prompt: AddContext | TellUser;
  stop: KeepGoing | TellUser | Terminal;
  waiting: TellUser | Terminal;
  sessionEnd: never;
}

export type Answer = Answers[keyof Answers];

export function tellUser(text: string): TellUser {
  return { kind: "tell-user", text };
}

/** The same answer with one more line for the user. */
export function alsoTelling(answer: Answer | undefined, news: string): Answer {
  if (!answer) return tellUser(news);
  if (answer.kind === "tell-user") return tellUser(`${answer.text}\n${news}`);
  return { ...answer, toUser: answer.toUser ? `${answer.toUser}\n${news}` : news };
}
