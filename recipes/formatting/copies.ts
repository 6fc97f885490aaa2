import { statSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  attempt,
  type Context,
  errorCode,
  kindOf,
  type Options,
  privateFolder,
  readOptions,
} from "../../src/runtime/index.ts";
import { FORMAT_OPTIONS } from "./options.ts";
import { textOf } from "./tools.ts";

// prettier and format may both be installed, each in several scopes, and the agent starts them all at once.

type FormatOptions = Options<typeof FORMAT_OPTIONS>;

/** The options of each copy of format that comes before this script: local, then project, then user. */
export async function copiesBefore(recipe: string, context: Context): Promise<FormatOptions[]> {
  const { wire, wires, root } = context;
  // Some agents also run the entries that were written for the first one.
  const folders = (wire.entriesFile ? [wire, wires[0]] : [wire]).flatMap((agent) => [
    join(root(), agent.folder, "hooks", "hookkit-local"),
    join(root(), agent.folder, "hooks", "hookkit"),
    join(agent.userFolder(context), "hooks", "hookkit"),
  ]);
  const own = recipe === "format" ? folders.indexOf(context.folder) : folders.length;
  const earlier = folders.slice(0, Math.max(0, own)).filter((at) => kindOf(join(at, "format")));
  const stored = earlier.map((at) => readOptions(at, { name: "format", options: FORMAT_OPTIONS }));
  return (await Promise.all(stored)).map(({ options }) => options as FormatOptions);
}

/**
 * Does a step on a file, unless another script has done it since the last edit. Scripts take turns,
 * so the step is over when this returns. With no folder for notes, each script does the step.
 */
export async function oncePerEdit<Result>(
  { step, file, recipe }: { step: string; file: string; recipe: string },
  context: Context,
  work: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  const notes = attempt(() => privateFolder(context.temp));
  if (!notes) return work();
  const note = join(notes, `${step}-${file.replace(/\W/g, "_").slice(-120)}`);
  const script = join(context.folder, recipe);
  await takeTurn(`${note}.lock`, context);
  try {
    const [version, doneBy] = textOf(note).split("\n");
    if (version === versionOf(file) && doneBy !== script) return undefined;
    return await work();
  } finally {
    attempt(() => writeFileSync(note, `${versionOf(file)}\n${script}`, { mode: 0o600 }));
    attempt(() => unlinkSync(`${note}.lock`));
  }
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
