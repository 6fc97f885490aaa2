import { errorMessage } from "../index.ts";
import { excessOf, makeSave } from "./make-save.ts";
import { describeItems, pruneSaves } from "./saves.ts";
import type { Scene, Stake } from "./scene.ts";

/** Gives the line for the user, unless the save is a quiet one. */
export function saveStakes(stakes: Stake[], { call, context, places }: Scene): string | undefined {
  if (context.trial) return undefined;
  const itemsOf = (optional: boolean): Stake["item"][] =>
    stakes.filter((stake) => stake.optional === optional).map(({ item }) => item);
  const saved = makeSave(context, {
    root: places.workingRoot,
    command: call.command,
    kind: stakes.every(({ manner }) => manner === "overwrite") ? "overwrite" : "discard",
    needed: itemsOf(false),
    optional: itemsOf(true),
  });
  if (!saved) return undefined;
  pruneSaves(context, saved);
  const { id, folder, kind, items } = saved;
  const contents = describeItems(items);
  context.record({ id, verdict: "save", reason: `Saved ${contents} in ${folder}.` });
  if (kind === "overwrite") return undefined;
  return `protect-work saved ${contents}. To restore, run: hookkit undo ${id} (the copy is in ${folder})`;
}

/** The user decides about this call, so a save that fails or falls short must not stop it. */
export function saveWhatFits(stakes: Stake[], scene: Scene): string | undefined {
  const excess = excessOf(stakes.map(({ item }) => item));
  try {
    const news = saveStakes(
      stakes.map((stake) => ({ ...stake, optional: true })),
      scene,
    );
    return excess
      ? `${news ?? "protect-work saved nothing"}. The rest did not fit: ${excess}.`
      : news;
  } catch (error) {
    return `protect-work: ${errorMessage(error)}`;
  }
}
