import { type Command, Option } from "commander";
import { AGENTS } from "../../agents/index.ts";
import { SCOPES } from "../../agents/sites.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { commandName } from "../output.ts";

/** What a command is declared with. */
export interface Cli {
  program: Command;
  /** Where hookkit was started, or where `-C` says. */
  here(): Workspace;
  done(exitCode: number): void;
  builtIn: string[];
}

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const scope = (description: string): Option =>
  new Option("-s, --scope <scope>", description).choices(SCOPES);
export const agent = (fallback: string): Option =>
  new Option(
    "--agent <name>",
    `${AGENTS.map(({ name }) => name).join(", ")}; repeatable (default: ${fallback})`,
  ).argParser(collect);
export const dryRun = (): Option => new Option("--dry-run", "show the changes, and write nothing");
export const json = (): Option => new Option("--json", "print JSON");

/** Collects the values of an option, each checked as before. */
export function repeatable(option: Option): Option {
  const check = option.parseArg?.bind(option);
  return option.argParser((value, earlier?: string[]) =>
    collect(check?.(value, "") ?? value, earlier),
  );
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  $ ${commandName()} ${line}`).join("\n")}`;
}
