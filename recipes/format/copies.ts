import { statSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Context, type Options, readOptions } from "../../src/api.ts";
import { attempt, errorCode, kindOf, privateFolder, within } from "../../src/base/index.ts";
import { FORMAT_OPTIONS } from "./options.ts";
import { textOf } from "./tools.ts";

// prettier and format may both be installed, each in several scopes, and the agent starts them all at once.

type FormatOptions = Options<typeof FORMAT_OPTIONS>;

/** One piece of work on one file, which several scripts might do. */
export interface SharedStep {
  name: string;
  file: string;
  /** This script's recipe. */
  recipe: string;
  /** The recipes that would do the same work. */
  doneBy: string[];
}

/** Where a copy may be installed: local, then project, then user. */
function installFolders(root: string, context: Context): string[] {
  const { wire, wires } = context;
  // Some agents also run the entries that were written for the first one.
  return (wire.entriesFile ? [wire, wires[0]] : [wire]).flatMap((agent) => [
    within(root, agent.folder, "hooks", "hookkit-local"),
    within(root, agent.folder, "hooks", "hookkit"),
    within(agent.userFolder(context), "hooks", "hookkit"),
  ]);
}

/** The options of each copy of format that comes before this script. */
export async function copiesBefore(recipe: string, context: Context): Promise<FormatOptions[]> {
  const folders = installFolders(context.root(), context);
  const own = recipe === "format" ? folders.indexOf(context.folder) : folders.length;
  const earlier = folders.slice(0, Math.max(0, own)).filter((at) => kindOf(within(at, "format")));
  const stored = earlier.map((at) => readOptions(at, { name: "format", options: FORMAT_OPTIONS }));
  return (await Promise.all(stored)).map(({ options }) => options as FormatOptions);
}

/**
 * Does a step on a file, unless another script has done it since the last edit. Scripts take turns,
 * so the step is over when this returns. With no folder for notes, each script does the step.
 */
export async function oncePerEdit<Result>(
  { name, file, recipe, doneBy }: SharedStep,
  context: Context,
  work: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  const script = within(context.folder, recipe);
  const notes = hasRival(script, doneBy, context) && attempt(() => privateFolder(context.temp));
  if (!notes) return work();
  const note = join(notes, `${name}-${file.replace(/\W/g, "_").slice(-120)}`);
  await takeTurn(`${note}.lock`, context);
  try {
    const [version, lastScript] = textOf(note).split("\n");
    if (version === versionOf(file) && lastScript !== script) return undefined;
    return await work();
  } finally {
    attempt(() => writeFileSync(note, `${versionOf(file)}\n${script}`, { mode: 0o600 }));
    attempt(() => unlinkSync(`${note}.lock`));
  }
}

function hasRival(script: string, recipes: string[], context: Context): boolean {
  const roots = [...new Set([context.project(), context.root()])];
  return roots
    .flatMap((root) => installFolders(root, context))
    .flatMap((folder) => recipes.map((recipe) => within(folder, recipe)))
    .some((other) => other !== script && kindOf(other));
}

function versionOf(file: string): string {
  const { ino, size, ctimeMs } = statSync(file);
  return `${ino} ${size} ${ctimeMs}`;
}

async function takeTurn(lock: string, { timeLeft }: Context): Promise<void> {
  while (timeLeft() > 0) {
    try {
      return writeFileSync(lock, String(process.pid), { flag: "wx", mode: 0o600 });
    } catch (error) {
      if (errorCode(error) !== "EEXIST") return;
    }
    if (isAbandoned(lock)) attempt(() => unlinkSync(lock));
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

/** The agent may have ended a hook that held it. */
function isAbandoned(lock: string): boolean {
  const holder = Number(textOf(lock));
  if (holder > 0) return !attempt(() => process.kill(holder, 0));
  // It is empty for a moment while it is being made.
  return Date.now() - (attempt(() => statSync(lock).mtimeMs) ?? Date.now()) > 1000;
}
