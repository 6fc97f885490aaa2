import type { Handler, Scope, Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { Finding } from "./finding.ts";
import type { Hook } from "./hook.ts";

/** All that rules look at, read once. An agent's own rules are given only that agent's part. */
export interface Subject {
  workspace: Workspace;
  /** The sources to report on. */
  sources: Source[];
  /** Those of every scope, for what one does to another. */
  allSources: Source[];
  /** The handlers under events that the agent knows. */
  handlers: Handler[];
  /** Those of them that run a command. */
  hooks: Hook[];
  /** Whether files of this scope are to be reported on. */
  covers(scope: Scope): boolean;
}

export interface Rule<Given extends Subject = Subject> {
  /** Several agents may each have a rule of one name. */
  name: string;
  /** One line, for SARIF. */
  summary: string;
  check(subject: Given): Finding[] | Promise<Finding[]>;
}
