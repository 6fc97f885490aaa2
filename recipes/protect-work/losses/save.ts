import { errorMessage } from "../../../src/base/index.ts";
import {
  describeItems,
  excessOf,
  isElsewhere,
  itemKey,
  makeSave,
  pruneStore,
} from "../../../src/saves/index.ts";
import { keepsCopies } from "../watch.ts";
import type { Assessment, Loss } from "./assessment.ts";

/** Each costs a few calls of git. */
const MAX_COMPARED_REFS = 10;

/** As with a branch after a squash merge, or a stash that was applied. */
function isSpare({ item }: Loss): boolean {
  return (
    (item.kind === "branch" || item.kind === "stash") &&
    isElsewhere(item.repository, item.commit, item.kept, []) === true
  );
}

/** Gives the line for the user, unless the save is a quiet one. */
export function saveLosses(losses: Loss[], assessment: Assessment): string | undefined {
  const { call, context, places } = assessment;
  if (losses.length === 0 || !keepsCopies(context)) return undefined;
  const itemsOf = (optional: boolean): Loss["item"][] =>
    losses
      .filter((loss) => loss.optional === optional)
      .map(({ item, severity }) =>
        item.kind === "file" && severity === "overwrite" ? { ...item, isGuess: true } : item,
      );
  const discards = losses.filter(({ severity }) => severity !== "overwrite");
  const isQuiet = discards.length <= MAX_COMPARED_REFS && discards.every(isSpare);
  const saved = makeSave(context, {
    root: places.workingRoot,
    command: context.secrets.hide(call.command),
    kind: isQuiet ? "overwrite" : "discard",
    needed: itemsOf(false),
    optional: itemsOf(true),
  });
  if (!saved) return undefined;
  assessment.saved = saved.id;
  pruneStore(context);
  const { id, folder, kind, items } = saved;
  // A file that was only guessed at for an overwrite is no part of what the user is told about.
  const told = losses.filter(({ severity }) => severity !== "overwrite" || kind === "overwrite");
  const isSaved = new Set(items.map(itemKey));
  const isWhole = told.every(({ item }) => isSaved.has(itemKey(item)));
  const contents = `${isWhole ? "" : "only "}${describeItems(items)}${isWhole ? "" : ", not all that may be lost"}`;
  context.record({ id, verdict: "save", reason: `Saved ${contents} in ${folder}.` });
  if (kind === "overwrite") return undefined;
  return `protect-work saved ${contents}. To restore, run: ${context.cli} undo ${id} (the copy is in ${folder})`;
}

/** For a call that passes whatever is saved, so a failure is only told to the user. */
export function saveWhatFits(losses: Loss[], assessment: Assessment): string | undefined {
  const excess = excessOf(losses.flatMap(({ item, optional }) => (optional ? [] : item)));
  const optionals = losses.map((loss) => ({ ...loss, optional: true }));
  try {
    const news = saveLosses(optionals, assessment);
    return excess ? `Not all could be saved: it is ${excess}. ${news ?? ""}`.trim() : news;
  } catch (error) {
    return `protect-work saved nothing: ${errorMessage(error)}`;
  }
}
