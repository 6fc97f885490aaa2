import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { errorCode } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import type { JsonObject } from "../../base/json.ts";
import { isObject, parseObject } from "../../base/json.ts";
import { bestGuess, readable } from "../../base/marks.ts";
import { baseName } from "../../base/paths.ts";
import type { Lookup } from "../../base/real-path.ts";
import { resolvePath } from "../../base/real-path.ts";
import type { Change, Run } from "../../shell/index.ts";
import type { Context } from "../context.ts";
import type { Delivery } from "../handlers.ts";
import type { RecipeAnswer } from "../recipe.ts";
import type { Selected } from "../selection.ts";

// A team's own recipes run in a second process, so that a loop, a print or `process.exit` in one of
// them cannot drop a denial or a mask. A thread would not do: it shares stdout, and cannot be ended
// while it waits for a program.

export const TEAM_FLAG = "--team-recipes";
/** The descriptor on which that process answers, one line of JSON for each recipe. */
export const ANSWER_FD = 3;

const PUBLIC_FIELDS: Record<string, string[] | undefined> = {
  "before.shell": ["command", "runs"],
  "before.change": ["changes"],
  "before.read": ["paths"],
  "before.tool": ["name", "input"],
  "after.edit": ["paths"],
  "after.shell": ["command", "output"],
  sessionStart: ["source"],
  prompt: ["text"],
  stop: [],
};

export interface TeamRequest {
  recipes: { file: string; stored: JsonObject }[];
  /** Without these, each recipe is only described. */
  deliveries?: Delivery[];
  where: Pick<Context, "root" | "cwd" | "agent" | "home" | "temp">;
}

export type TeamReply = { answer: JsonObject } | { error: string };

export function askTeamRecipes(
  recipes: Selected[],
  deliveries: Delivery[],
  context: Omit<Context, "options" | "record">,
): [Selected, RecipeAnswer | Error][] {
  const { root, cwd, agent, home, temp, lookup } = context;
  const request = {
    recipes: recipes.map(({ file = "", stored }) => ({ file, stored })),
    deliveries: recipes.length > 0 ? deliveries.flatMap((each) => inPublicTerms(each, lookup)) : [],
    where: { root, cwd, agent, home, temp },
  };
  const replies = callTeamRecipes(join(context.folder, "start"), request, context);
  return replies.map((reply, at) => [
    recipes[at] as Selected,
    "error" in reply ? new Error(reply.error) : reply.answer,
  ]);
}

/** One reply for each recipe. After one that ends the process, the rest get a new one. */
export function callTeamRecipes(
  start: string,
  request: TeamRequest,
  { env, timeLeft }: Pick<Context, "env" | "timeLeft">,
): TeamReply[] {
  const replies: TeamReply[] = [];
  while (replies.length < request.recipes.length) {
    const recipes = request.recipes.slice(replies.length);
    const { output, error, status, signal, pid } = spawnSync(process.execPath, [start, TEAM_FLAG], {
      input: JSON.stringify({ ...request, recipes }),
      cwd: [request.where.root].find(kindOf),
      env: { ...env, NODE_OPTIONS: undefined },
      stdio: ["pipe", "ignore", "ignore", "pipe"],
      // One that hangs must leave time for those after it.
      timeout: Math.max(1, Math.round(timeLeft() / Math.min(recipes.length, 2))),
      killSignal: "SIGKILL",
      maxBuffer: 2 ** 24,
      windowsHide: true,
    });
    const lines = String(output?.[ANSWER_FD] ?? "").split("\n");
    const answered = lines.map((line) => parseObject(line)).filter(isObject) as TeamReply[];
    replies.push(...answered.slice(0, recipes.length));
    const stuck = recipes[answered.length];
    if (!stuck) break;
    const ending = pid
      ? `ended its process (${signal ?? `exit ${status}`})`
      : "could not be started";
    const cause = errorCode(error) === "ETIMEDOUT" ? "did not answer in time" : ending;
    replies.push({ error: `${baseName(stuck.file)} ${cause}` });
  }
  return replies;
}

/** An event with only the fields that public.ts promises, and with paths that need no more work. */
function inPublicTerms([path, event]: Delivery, lookup: Lookup): Delivery[] {
  const fields = PUBLIC_FIELDS[path.join(".")];
  if (!fields) return [];
  const given = event as Partial<{ runs: Run[]; changes: Change[]; paths: string[] }> & JsonObject;
  const tidy = (written: string): string =>
    readable(resolvePath(bestGuess(written), false, lookup));
  const runs = given.runs?.map(({ name, argv, cwd }) => ({
    name,
    argv: argv.map(readable),
    cwd: readable(cwd),
  }));
  const changes = given.changes
    ?.filter(({ superseded }) => !superseded)
    .map(({ path, action }) => ({ path: tidy(path), action }));
  const all: JsonObject = { ...given, runs, changes, paths: given.paths?.map(tidy) };
  return [[path, Object.fromEntries(fields.map((key) => [key, all[key]]))]];
}
