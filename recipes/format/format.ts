import { resolve } from "node:path";
import type { RecipeAnswer } from "../../src/api.ts";
import {
  type Context,
  type EditCall,
  type ShellCall,
  sandboxNotice,
  startOf,
} from "../../src/api.ts";
import {
  errorMessage,
  excerpt,
  forwardSlashes,
  isInside,
  isKnown,
  resolvePath,
  upward,
} from "../../src/base/index.ts";
import type { Analysis, Change } from "../../src/shell/index.ts";
import { analyse } from "../../src/shell/index.ts";
import type { ChosenFormatter } from "./choice.ts";
import { openSource, type SourceText } from "./source.ts";
import type { Problem } from "./tools.ts";
import { textOf } from "./tools.ts";

/** The files that a call wrote, each once, with links resolved. */
function writtenFiles(call: EditCall | ShellCall, context: Context): Set<string> {
  const changes = call.kind === "edit" ? context.analysis.changes : shellChanges(call, context);
  return new Set(
    changes
      .filter(({ action, path }) => (action === "write" || action === "replace") && isKnown(path))
      .map(({ path }) => resolve(resolvePath(path, true, context.lookup))),
  );
}

/** After `cd sub && make` the event's cwd may already be `sub`, so the command started above it. */
function shellChanges(call: ShellCall, context: Context): Change[] {
  const from = (cwd: string): Analysis =>
    analyse(call.command, startOf({ ...call, cwd }, context), call.dialect);
  for (const start of upward(call.cwd).filter((folder) => isInside(folder, context.root))) {
    const { endsIn, changes } = from(start);
    if (endsIn === forwardSlashes(call.cwd)) return changes;
  }
  return from(call.cwd).changes;
}

const MAX_SYNTAX_ERRORS = 10;
const MAX_LINT_PROBLEMS = 20;

/** What a recipe does with each file. */
export interface Steps {
  recipe: string;
  choose(source: SourceText): ChosenFormatter | undefined | Promise<ChosenFormatter | undefined>;
  lint?: ((source: SourceText) => Promise<Report | undefined>) | undefined;
}

/** What a tool found in a file. */
export interface Report {
  heading: string;
  file: string;
  problems: Problem[];
}

/** Formats the files that a call wrote, and tells the agent what it has to fix. */
export async function formatWritten(
  call: EditCall | ShellCall,
  context: Context,
  steps: Steps,
): Promise<RecipeAnswer | undefined> {
  const syntax: Report[] = [];
  const lint: Report[] = [];
  let failure: string | undefined;
  const files = writtenFiles(call, context);
  const sandbox = files.size > 0 && context.sandbox();
  if (sandbox && !sandbox.wrap) return { notice: sandboxNotice(steps.recipe, context) };
  for (const file of files) {
    const source = openSource(file, context.rootOf(file));
    if (!source) continue;
    try {
      const error = await formatFile(source, steps);
      const report = error ? undefined : await steps.lint?.(source);
      if (error) syntax.push(error);
      if (report) lint.push(report);
    } catch (error) {
      // One file's broken config is no reason to leave the others as they are.
      failure ??= excerpt(`${source.name}: ${errorMessage(error)}`, 400);
    }
  }
  const lines = [...linesOf(syntax, MAX_SYNTAX_ERRORS), ...linesOf(lint, MAX_LINT_PROBLEMS)];
  if (lines.length > 0) {
    return {
      tell: lines.join("\n"),
      notice: failure && `hookkit ${steps.recipe} failed: ${failure}`,
    };
  }
  if (failure) throw new Error(failure);
  return undefined;
}

async function formatFile(source: SourceText, { choose }: Steps): Promise<Report | undefined> {
  const choice = await choose(source);
  if (!choice) return undefined;
  const problem = await choice.format();
  if (!problem) return droppedImports(source, choice.name);
  const news = problem.line ? "found a syntax error, and left the file as it is" : "failed";
  return { heading: `${choice.name} ${news}:`, file: source.name, problems: [problem] };
}

/** The names that an import binds. */
const IMPORT = /^import\s[^;"']{0,2000}/gm;

/** A plugin that organizes imports removes one that the agent has added and not used yet. */
function droppedImports({ file, name, text }: SourceText, formatter: string): Report | undefined {
  const namesIn = (code: string): string[] =>
    code
      .match(IMPORT)
      ?.join()
      .match(/[\w$]+/g) ?? [];
  const left = new Set([...namesIn(textOf(file)), "import", "from", "type", "as"]);
  const gone = [...new Set(namesIn(text))].filter((word) => !left.has(word));
  if (gone.length === 0) return undefined;
  const heading = `${formatter} removed imports that are not used. Add each with its first use:`;
  return { heading, file: name, problems: [{ line: undefined, message: gone.join(", ") }] };
}

function linesOf(reports: Report[], limit: number): string[] {
  const all = reports.flatMap(({ problems, ...report }) =>
    problems.map((problem) => ({ ...report, ...problem })),
  );
  const lines = all.slice(0, limit).flatMap(({ heading, file, line, message }, at) => {
    const place = excerpt(line ? `${file}:${line}` : file, 200);
    const entry = `${place}: ${excerpt(message, 300)}`;
    return heading === all[at - 1]?.heading ? [entry] : [heading, entry];
  });
  return all.length > limit ? [...lines, `… and ${all.length - limit} more`] : lines;
}
