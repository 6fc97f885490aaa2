import { member } from "../../settings/documents/tree.ts";
import { jsonFile, userAndProjectFiles } from "../../settings/files.ts";
import type { Load } from "../../settings/load.ts";
import type { Fault, Source } from "../../settings/source.ts";
import { loadedSettings } from "../../settings/switches.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { FILE, SYSTEM_FILE } from "./watch.ts";
import { geminiWire as wire } from "./wire.ts";

export const DISABLED: Fault = {
  rule: "unsupported-handler",
  offset: 0,
  message: 'This hook is in "hooksConfig": {"disabled": […]}',
  fix: "Take it out of that list, unless that is what you want.",
  effect: "never-runs",
};

/** Weakest first. Any of them can turn a handler off by its name, or else by its command. */
export async function sources(workspace: Workspace, load: Load): Promise<Source[]> {
  const loaded = await load([
    ...userAndProjectFiles(workspace, wire.userFolder(workspace), wire.folder, FILE),
    jsonFile("managed", SYSTEM_FILE),
  ]);
  const disabled = new Set<unknown>(
    loadedSettings(loaded).flatMap(
      ({ root }) => member(root, "hooksConfig", "disabled")?.value ?? [],
    ),
  );
  for (const handler of loaded.flatMap(({ handlers }) => handlers)) {
    if (disabled.has(handler.fields.name || handler.fields.command))
      handler.skippedFor ??= DISABLED;
  }
  return loaded;
}
