import { join } from "node:path";
import { findGitTree, forwardSlashes, kindOf, pathMatcher, sha256 } from "../../src/base/index.ts";
import { splitRule } from "../run-rule.ts";
import type { Hashes } from "./decide.ts";
import { WHOLE_TREE } from "./decide.ts";
import { contentsOf } from "./fingerprint.ts";
import type { TestsContext } from "./options.ts";
import { findTestCommand } from "./test-command.ts";

/** A command, and the files whose change calls for it. */
export interface Suite {
  /** The rule or the command as it is written. */
  id: string;
  command: string;
  /** Where it runs, below the root. Empty for the root itself. */
  folder: string;
  /** Gitignore-style, from the root. With none, every file counts. */
  patterns: string[];
}

export function ruleProblem(rule: string): string | undefined {
  const { patterns, command } = splitRule(rule);
  // In `npm run test:unit` the colon is the command's own.
  if (patterns.length === 0 || !command || !/^[^:]*:\s/.test(rule))
    return "write it like this: api/: uv run pytest";
  const leaves = patterns.some((pattern) => /^~|^\/\/|(?:^|\/)\.\.(?:\/|$)/.test(pattern));
  return leaves ? "its folder must be in the project" : undefined;
}

/** The project's own test command stands in only where the options name none. */
export async function suitesOf({ root, options }: TestsContext): Promise<Suite[]> {
  const command = options.command || (options.run.length === 0 && (await findTestCommand(root)));
  return [
    ...options.run.map((rule) => suiteOf(rule, root)),
    ...(command ? [{ id: command, command, folder: "", patterns: [] }] : []),
  ];
}

function suiteOf(rule: string, root: string): Suite {
  // hookkit.json may have been edited by hand.
  const problem = ruleProblem(rule);
  if (problem) throw new Error(`the rule "${rule}" is wrong: ${problem}`);
  const { patterns, command } = splitRule(rule);
  const folders = patterns.map((pattern) => {
    const path = pattern.replace(/^\/|\/$/g, "");
    const isFolder = pattern.endsWith("/") || kindOf(join(root, path)) === "folder";
    return /^(?:[^/*?[]+\/)*/.exec(isFolder ? `${path}/` : path)?.[0].slice(0, -1) ?? "";
  });
  const folder = new Set(folders).size === 1 ? (folders[0] ?? "").replace(/^\.$/, "") : "";
  // In gitignore, `api/` would also match `web/api/`.
  const anchored = patterns.map((pattern, at) =>
    folders[at] ? pattern.replace(/^\/?/, "/") : pattern,
  );
  return { id: rule, command, folder, patterns: /^\.?\/?:/.test(rule) ? [] : anchored };
}

/** A hash of the whole tree, and of each suite's files. Nothing outside git. */
export function hashesOf(
  suites: Suite[],
  { root, env, home, temp }: TestsContext,
): Hashes | undefined {
  const tree = findGitTree(root);
  const files = tree && contentsOf(tree, env);
  if (!files) return undefined;
  const top = forwardSlashes(tree.root);
  const hashOf = (patterns: string[]): string => {
    const matches = pathMatcher(
      patterns,
      { root: forwardSlashes(root), home, temp },
      { ignoreCase: false },
    );
    const own =
      patterns.length === 0 ? files : files.filter(([name]) => matches(`${top}/${name}`, false));
    return sha256(own.join("\n"));
  };
  return Object.fromEntries([
    [WHOLE_TREE, hashOf([])],
    ...suites.map(({ id, patterns }) => [id, hashOf(patterns)]),
  ]);
}
