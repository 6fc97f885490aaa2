import { dirname, resolve } from "node:path";
import type { Context } from "../../src/api.ts";
import { upward } from "../../src/base/index.ts";
import { type Formatter, PRETTIER } from "./formatters.ts";
import { isIgnored } from "./ignores.ts";
import { formatWithPrettier, prettierFor } from "./prettier.ts";
import { complaintOf, findProgram, runProgram } from "./programs.ts";
import { rewrite } from "./rewrite.ts";
import { commandFor } from "./run-rules.ts";
import { FORMATTER_SIGNS } from "./signs.ts";
import type { SourceText } from "./source.ts";
import { filesIn, findTool, type Problem } from "./tools.ts";

/** Of versions 3 and 2. */
const PRETTIER_SCRIPTS = ["bin/prettier.cjs", "bin-prettier.js"].map(
  (name) => `node_modules/prettier/${name}`,
);

/** The formatter for one file, ready to run. */
export interface ChosenFormatter {
  name: string;
  /** Gives the file's syntax error, if it has one. Throws if the formatter cannot work. */
  format(): Problem | undefined | Promise<Problem | undefined>;
}

/** By a rule of `run`, or else by the nearest config. Nothing if that one is not installed. */
export async function formatterFor(
  source: SourceText,
  rules: readonly string[],
  context: Context,
): Promise<ChosenFormatter | undefined> {
  const command = await commandFor(rules, source);
  if (command) return { name: command[0] ?? "", format: () => runRule(command, source, context) };

  const found = await findTool(FORMATTER_SIGNS, source);
  if (!found) return undefined;
  const own = found.tool === PRETTIER && ownPrettier(source, context);
  if (own) return own;
  const start = findProgram(found.tool.program, source.folders, context.env);
  if (!start) return undefined;
  return { name: found.tool.name, format: () => runTool({ ...found, start }, source, context) };
}

/** The project's Prettier package, whatever its configs say. */
export function ownPrettier(source: SourceText, context: Context): ChosenFormatter | undefined {
  // Prettier's configs and plugins are the project's code, so in a sandbox it needs a process of its own.
  if (context.sandbox()) {
    const [script] = filesIn(upward(dirname(source.file)), PRETTIER_SCRIPTS);
    const found = { tool: PRETTIER, folder: source.root, start: [process.execPath, `${script}`] };
    return script
      ? { name: PRETTIER.name, format: () => runTool(found, source, context) }
      : undefined;
  }
  const load = prettierFor(source.file);
  return load && { name: PRETTIER.name, format: () => formatWithPrettier(source, load) };
}

async function runTool(
  { tool, folder, start }: { tool: Formatter; folder: string; start: string[] },
  source: SourceText,
  context: Context,
): Promise<Problem | undefined> {
  if ((await isIgnored(tool, source)) || (await tool.skips?.(source))) return undefined;
  const how = { cwd: folder, input: source.text, env: tool.env };
  const outcome = runProgram([...start, ...tool.args(source)], how, context);
  if (outcome.status === 0) {
    if (!tool.inPlace) rewrite(source, outcome.stdout);
    return undefined;
  }
  const said = tool.inPlace ? outcome.stdout : outcome.stderr;
  if (tool.absent?.test(said)) return undefined;
  const { line, message } = tool.syntaxError?.exec(said)?.groups ?? {};
  if (message) return { line: Number(line), message };
  throw new Error(`${tool.name}: ${tool.explain?.(said) ?? complaintOf(outcome)}`);
}

/** Nobody knows how this program tells of a syntax error, so any failure goes to the agent. */
function runRule(
  [program = "", ...args]: string[],
  { root, folders }: SourceText,
  context: Context,
): Problem | undefined {
  const path = /[\\/]/.test(program) ? resolve(root, program) : program;
  const start = findProgram(path, folders, context.env);
  if (!start) throw new Error(`${program} is not installed`);
  const outcome = runProgram([...start, ...args], { cwd: root }, context);
  return outcome.status === 0 ? undefined : { line: undefined, message: complaintOf(outcome) };
}
