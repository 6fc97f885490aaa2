import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Config, configJson, configText, readConfig } from "./config.ts";
import type { Draft } from "./containers.ts";
import { optionsPath } from "./inspect.ts";
import type { FileChange } from "./plan.ts";
import { refuseOptions, type Snapshot } from "./snapshot.ts";

// From a snapshot to a draft, and from the edited draft to the files that changed.

export function openSite(snapshot: Snapshot): { draft: Draft; options: Config["options"] } {
  const { error, root } = snapshot.optionsFile ?? {};
  if (error) refuseOptions(snapshot, error.offset, error.message);
  const { options, undo } = readConfig(root?.value);
  const { settings: document, settingsExist } = snapshot;
  const blankFile = document.root ? undo.blankFile : settingsExist;
  return { options, draft: { document, undo: { ...undo, blankFile } } };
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

export function optionsChange({ site, optionsFile }: Snapshot, config: Config): FileChange[] {
  const json = configJson(config);
  const isNeeded = Object.keys(json).length > 0;
  // People edit this file too, so it is rewritten only when its meaning changes.
  if (isDeepStrictEqual(json, configJson(readConfig(optionsFile?.root?.value)))) return [];
  const after = isNeeded ? configText(json) : undefined;
  return [{ path: optionsPath(site), role: "options", before: optionsFile?.text, after }];
}

export function supportChange(
  { site, support }: Snapshot,
  name: string,
  after: string | undefined,
): FileChange {
  return { path: join(site.folder, name), role: "support", before: support.get(name), after };
}
