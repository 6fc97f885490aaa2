import { basename, dirname } from "node:path";
import type { Context } from "../../src/api.ts";
import { git } from "../../src/base/index.ts";
import type { Report } from "./format.ts";
import { isIgnored } from "./ignores.ts";
import { LINTER_SIGNS } from "./linters.ts";
import { complaintOf, findProgram, runProgram } from "./programs.ts";
import type { SourceText } from "./source.ts";
import { findTool } from "./tools.ts";

/** What the project's linter finds on the lines that differ from the last commit. */
export async function lint(source: SourceText, context: Context): Promise<Report | undefined> {
  const found = await findTool(LINTER_SIGNS, source);
  if (!found || (await isIgnored(found.tool, source))) return undefined;
  const { tool, folder } = found;
  const start = findProgram(tool.program, source.folders, context.env);
  if (!start) return undefined;

  const outcome = runProgram([...start, ...tool.args, source.file], { cwd: folder }, context);
  const all = tool.read(outcome.stdout);
  if (all.length === 0) {
    if (outcome.status === 0 || tool.ignoredFile?.test(complaintOf(outcome))) return undefined;
    throw new Error(`${tool.name}: ${complaintOf(outcome)}`);
  }
  const isChanged = changedLines(source.file, context);
  return {
    heading: `${tool.name} found problems in lines that changed since the last commit:`,
    file: source.name,
    problems: all
      .filter(({ line }) => line !== undefined && isChanged(line))
      .sort((a, b) => Number(a.line) - Number(b.line)),
  };
}

const PLAIN_DIFF = [
  "diff",
  "--unified=0",
  "--inter-hunk-context=0",
  "--text",
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
];

function changedLines(file: string, { env }: Context): (line: number) => boolean {
  const name = `./${basename(file)}`;
  const args = ["--literal-pathspecs", ...PLAIN_DIFF, `HEAD:${name}`, "--", name];
  const diff = git(dirname(file), args, env);
  // The last commit does not have the file, or there is no commit.
  if (diff === undefined) return () => true;
  const changed = new Set<number>();
  for (const [, first, count = "1"] of diff.matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)) {
    for (let n = 0; n < Number(count); n += 1) changed.add(Number(first) + n);
  }
  return (line) => changed.has(line);
}
