import { locate } from "../../base/paths.ts";
import type { Run } from "../types.ts";
import { type Args, optionValue, optionValues, parseArgs } from "./args.ts";

/** A git command line, split at its subcommand. */
export interface GitLine {
  /** Where git starts, after each `-C`. */
  folder: string;
  /** From `--git-dir` and `--work-tree`, or from their variables. Both are located in `folder`. */
  gitDir: string | undefined;
  workTree: string | undefined;
  /** What `-c` and its variables set, by key in lower case. */
  config: Map<string, string>;
  /** The options before the subcommand. */
  options: Args;
  /** Empty if there is none. An alias that the line itself defines is replaced. */
  subcommand: string;
  args: string[];
}

const SYNTAX = {
  valued: "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source",
  ordered: true,
};

export function readGit(
  run: Pick<Run, "name" | "argv" | "cwd" | "variables">,
): GitLine | undefined {
  return run.name === "git" ? readGitWords(run.argv.slice(1), run.cwd, run.variables) : undefined;
}

export function readGitWords(
  words: readonly string[],
  cwd: string,
  variables: Run["variables"] = {},
): GitLine {
  const options = parseArgs(words, SYNTAX);
  const folder = optionValues(options, "-C").filter(Boolean).reduce(locate, cwd);
  const pathFrom = (option: string, variable: string): string | undefined => {
    const path = optionValue(options, option) ?? variables[variable];
    return path ? locate(folder, path) : undefined;
  };
  const config = configOf(options, variables);
  const [given = "", ...rest] = options.operands;
  const alias = config.get(`alias.${given.toLowerCase()}`);
  const [subcommand = "", ...first] = alias?.match(/^[^!]/) ? alias.trim().split(/\s+/) : [given];
  return {
    folder,
    gitDir: pathFrom("--git-dir", "GIT_DIR"),
    workTree: pathFrom("--work-tree", "GIT_WORK_TREE"),
    config,
    options: { ...options, operands: [] },
    subcommand,
    args: [...first, ...rest],
  };
}

function configOf(options: Args, variables: Run["variables"]): Map<string, string> {
  const config = new Map<string, string>();
  for (let nth = 0; nth < Number(variables.GIT_CONFIG_COUNT); nth += 1) {
    const key = variables[`GIT_CONFIG_KEY_${nth}`];
    if (key === undefined) break;
    config.set(key.toLowerCase(), variables[`GIT_CONFIG_VALUE_${nth}`] ?? "");
  }
  for (const setting of optionValues(options, "-c")) {
    const [key = "", value = "true"] = setting.split(/=(.*)/s);
    config.set(key.toLowerCase(), value);
  }
  return config;
}
