import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import type { Context, OptionSpecs, RecipeAnswer } from "../../src/api.ts";
import { defineRecipe, OUTSIDE_SANDBOX, sandboxNotice } from "../../src/api.ts";
import { readText, realPath, statsOf } from "../../src/base/index.ts";
import { isSecretFile } from "../../src/secrets/index.ts";

const MAX_FILE_BYTES = 2 ** 20;
/** Of all that the hooks may say at once. git-context gets its word in first. */
const MAX_LENGTH = 9000;

const OPTIONS = {
  files: {
    type: "list",
    default: [],
    paths: true,
    summary: "Files to give the agent, from the root. * is a pattern",
  },
  run: { type: "list", default: [], summary: "Commands whose output it gets" },
  onPrompt: {
    type: "boolean",
    default: false,
    summary: "Give them at each prompt, not at the start",
  },
  ...OUTSIDE_SANDBOX,
} as const satisfies OptionSpecs;

type Own = Context<typeof OPTIONS>;

export default defineRecipe({
  name: "context",
  summary: "Gives the agent your own files and commands' output",
  scope: "project",
  options: OPTIONS,
  on: ({ onPrompt }) => (onPrompt ? { prompt: true } : { sessionStart: true }),
  advice: (_platform, { files, run }) =>
    files.length + run.length > 0
      ? undefined
      : "context has nothing to give yet. Run: hookkit add context --set files+=NOTES.md",
  sessionStart: (_event, context) => (context.options.onPrompt ? undefined : gather(context)),
  prompt: (_event, context) => (context.options.onPrompt ? gather(context) : undefined),
});

function gather(context: Own): RecipeAnswer {
  const { files, run } = context.options;
  const sandbox = run.length > 0 ? context.sandbox() : undefined;
  const canRun = !sandbox || sandbox.wrap;
  const paths = files.flatMap((pattern) => pathsOf(pattern, context));
  const secret = paths.filter((path) => isSecretFile(resolve(context.root, path), context));
  const parts = [
    ...paths.filter((path) => !secret.includes(path)).map((path) => [path, textOf(path, context)]),
    ...(canRun ? run : []).map((command) => [`$ ${command}`, outputOf(command, context)]),
  ].flatMap(([title, text]) =>
    text?.trim() ? context.secrets.hide(`## ${title}\n${text.trim()}`) : [],
  );
  const refusal =
    secret.length > 0 && context.isNews("secret context")
      ? `context leaves out ${secret.join(", ")}, as secret.`
      : undefined;
  return {
    tell: fitted(parts).join("\n\n"),
    notice: canRun ? refusal : sandboxNotice("context", context),
  };
}

function pathsOf(pattern: string, { git, matches, root }: Own): string[] {
  if (!pattern.includes("*") && !statsOf(resolve(root, pattern))?.isDirectory()) return [pattern];
  const listed = git("ls-files", "-z", "--cached", "--others", "--exclude-standard") ?? "";
  return listed
    .split("\0")
    .filter((path) => path && matches(resolve(root, path), [pattern]))
    .sort();
}

/** Notes that nobody has written yet are no fault. */
function textOf(path: string, { root }: Own): string | undefined {
  const file = realPath(resolve(root, path));
  const stats = statsOf(file);
  if (!stats?.isFile()) return undefined;
  if (stats.size > MAX_FILE_BYTES) return "(too large to show)";
  const text = readText(file);
  return text.includes("\0") ? "(not UTF-8 text)" : text.replaceAll("\r\n", "\n");
}

function outputOf(command: string, { root, env, sandbox, timeLeft }: Own): string {
  const [program = command, ...args] = sandbox()?.wrap?.(["/bin/sh", "-c", command], root) ?? [];
  const { stdout, stderr, status } = spawnSync(program, args, {
    cwd: root,
    env,
    shell: args.length === 0,
    encoding: "utf8",
    // One that hangs must leave time for the rest.
    timeout: Math.max(1, Math.round(timeLeft() / 2)),
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  return status === 0
    ? stdout
    : `${stdout}${stderr}\n(${status === null ? "it was stopped" : `exit code ${status}`})`;
}

/** The short parts stay whole, and the long ones share the rest. */
function fitted(parts: string[]): string[] {
  let room = MAX_LENGTH;
  const lengths = parts.map(({ length }) => length).sort((a, b) => a - b);
  const firstCut = lengths.findIndex((length, at) => {
    if (length > room / (lengths.length - at)) return true;
    room -= length;
    return false;
  });
  const share = firstCut < 0 ? Infinity : Math.floor(room / (lengths.length - firstCut));
  return parts.map((part) =>
    part.length > share ? `${part.slice(0, Math.max(0, share - 20))}\n… (cut here)` : part,
  );
}
