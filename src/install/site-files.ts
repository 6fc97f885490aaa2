import { Refusal } from "../base/refusal.ts";
import { shown } from "../settings/workspace.ts";
import { readConfig } from "./config.ts";
import type { Draft } from "./containers.ts";
import type { FileChange } from "./plan.ts";
import { refuseOptions, type Snapshot } from "./snapshot.ts";
import { FORMAT, formatOf } from "./support-files.ts";

// From a snapshot to a draft, and from the edited draft to the settings file.

/** Refuses a site that this version could change only by guessing. */
export function openSite(snapshot: Snapshot): Draft {
  const { workspace, folder, optionsFile, settings: document, settingsExist } = snapshot;
  if (formatOf(folder) > FORMAT) {
    throw new Refusal(
      `${shown(workspace, folder.path)} is in format ${formatOf(folder)}, and this hookkit knows ` +
        `format ${FORMAT}. Use a newer hookkit. Nothing was changed.`,
    );
  }
  if (optionsFile?.error && !optionsFile.conflict) {
    refuseOptions(snapshot, optionsFile.error.offset, optionsFile.error.message);
  }
  const { undo } = optionsFile?.config ?? readConfig({});
  const blankFile = document.root ? undo.blankFile : settingsExist;
  return { document, undo: { ...undo, blankFile } };
}

/** Says how a merge conflict in hookkit.json was settled, so that no option goes unnoticed. */
export function conflictWarnings({ workspace, optionsFile }: Snapshot): string[] {
  if (!optionsFile?.conflict) return [];
  const file = shown(workspace, optionsFile.path);
  const disputes = optionsFile.conflict.disputes.map(({ recipe, key, sides, kept }) => {
    const [ours, theirs, value] = [...sides, kept].map((each) => JSON.stringify(each));
    return `${key} of ${recipe} was ${ours} on one side and ${theirs} on the other. It is now ${value}.`;
  });
  return [
    `${file} had a merge conflict. It now has the options of both sides: check it, then git add it.`,
    ...disputes,
  ];
}

export function settingsChange(snapshot: Snapshot, { document, undo }: Draft): FileChange[] {
  const { site, settings, settingsExist, settingsAreLink } = snapshot;
  if (document.text === settings.text) return [];
  const madeByHookkit = document.text.trim() === "" && !undo.blankFile;
  // Someone has put a link in its place since, and that is theirs to keep.
  const after = !madeByHookkit ? document.text : settingsAreLink ? "{}\n" : undefined;
  const before = settingsExist ? settings.text : undefined;
  return [{ path: site.settings, role: "settings", before, after }];
}
