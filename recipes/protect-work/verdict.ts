import type { RecipeAnswer } from "../../src/api.ts";
import { type Objection, quoted } from "../../src/api.ts";
import { errorCode, errorMessage, plural, stateFolder } from "../../src/base/index.ts";
import { excessOf, TooMuch } from "../../src/saves/index.ts";
import type { Assessment, Loss, Refusal } from "./losses/assessment.ts";
import { lossesOf } from "./losses/refs.ts";
import { saveLosses, saveWhatFits } from "./losses/save.ts";

const MAX_NAMED = 5;
const NOTHING_RAN = "No part of the command ran.";

const REFUSALS: Record<Refusal["cause"], [action: string, instead: string]> = {
  project: ["would delete this project or its git data", "Ask the user to run it."],
  hooks: ["would delete the hooks that this session runs", "Ask the user to run it."],
  repository: [
    "would delete a repository with work that is not pushed",
    "Commit and push that work first, or ask the user.",
  ],
  unknown: [
    "would delete or discard files in a folder that is not known",
    "Write the path out, so that it can be checked.",
  ],
  remote: [
    "would overwrite or delete a remote's history",
    "Push new commits, or use `--force-with-lease` on a branch other than the default one.",
  ],
};

/** An objection, or else the saving of what the line destroys. A call that is allowed is saved too. */
export function verdictOn(assessment: Assessment): RecipeAnswer | undefined {
  const losses = lossesOf(assessment);
  const objection = refusalIn(assessment) ?? sweepIn(losses, assessment);
  const act = (): RecipeAnswer => ({ notice: saveWhatFits(losses, assessment) });
  if (objection) return { ...objection, act };
  const needed = losses.filter(({ optional }) => !optional);
  const tooMuch = (excess: string): Objection => ({
    deny: `${quoted(needed[0]?.source ?? "")} would destroy too much to save (${excess}): ${listed(needed, assessment)}.`,
    instead: `${NOTHING_RAN} ${
      needed.some(({ item }) => "onlyIfGone" in item)
        ? "Write the names out, so that they can be checked."
        : "Commit what matters, or ask the user to run it."
    }`,
    act,
  });
  const excess = excessOf(needed.map(({ item }) => item));
  if (excess) return tooMuch(excess);
  const save = (): RecipeAnswer => {
    try {
      return { notice: saveLosses(losses, assessment) };
    } catch (error) {
      if (error instanceof TooMuch) return tooMuch(error.message);
      if (!["EROFS", "EACCES", "EPERM", "EEXIST"].includes(errorCode(error) ?? "")) throw error;
      // Gemini CLI's sandbox holds hooks too, and leaves them only a few folders.
      const fix = "set XDG_STATE_HOME to a folder that hooks may write to, such as ~/.cache";
      throw new Error(
        `it cannot keep a copy (${errorMessage(error)}). If ${stateFolder(assessment.context)} is read-only, as in a sandbox, ${fix}`,
      );
    }
  };
  return { act: needed.length > 0 ? save : act };
}

function refusalIn({ refusals: [refusal], shown }: Assessment): Objection | undefined {
  if (!refusal) return undefined;
  const [action, instead] = REFUSALS[refusal.cause];
  const where = refusal.path ? `: ${shown(refusal.path)}` : "";
  return {
    deny: `${quoted(refusal.source)} ${action}${where}.`,
    instead: `${NOTHING_RAN} ${instead}`,
  };
}

function sweepIn(losses: Loss[], assessment: Assessment): Objection | undefined {
  const swept = losses.filter(({ severity }) => severity === "sweep");
  const [first] = swept;
  if (!first) return undefined;
  const own = swept.filter(({ source }) => source === first.source);
  return {
    deny: `${quoted(first.source)} would destroy work that exists nowhere else: ${listed(own, assessment)}.`,
    instead: `${NOTHING_RAN} ${safeWay(own, assessment)}`,
  };
}

function safeWay(losses: Loss[], { context }: Assessment): string {
  if (losses.every(({ item }) => item.kind === "stash")) {
    return "Drop only the stash that you mean, or ask the user.";
  }
  const beyondGit = losses.filter(({ state }) => state === "ignored" || state === "outside");
  if (beyondGit.length > 0) {
    const which = beyondGit.length < losses.length ? "all of these files" : "these files";
    return `A commit or a stash would not keep ${which}. Delete the ones that you mean by name, or ask the user.`;
  }
  // In a sandbox a stash fails, and a commit may too.
  if (context.sandbox())
    return "Copy what matters to a folder that stays, and name each file that may go. Or ask the user.";
  return "Commit it or run `git stash -u` first, or ask the user.";
}

function listed(losses: Loss[], { shown }: Assessment): string {
  const all = losses.map(({ item }) => ("path" in item ? shown(item.path) : quoted(item.name)));
  const names = [...new Set(all)];
  const rest = names.length - MAX_NAMED;
  const more = names.length > 1000 ? " and many more" : ` and ${plural(rest, "other")}`;
  return names.slice(0, MAX_NAMED).join(", ") + (rest > 0 ? more : "");
}
