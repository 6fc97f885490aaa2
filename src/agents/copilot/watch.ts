import { join } from "node:path";
import { member } from "../../settings/documents/tree.ts";
import type { SettingsWatch } from "../agent.ts";

/** hookkit's entries have a file to themselves. */
export const ENTRIES_FILE = "hooks/hookkit.json";

export const watch: SettingsWatch = {
  inProject: [ENTRIES_FILE, "copilot/settings.json", "copilot/settings.local.json"].map(
    (file) => `.github/${file}`,
  ),
  elsewhere: (userFolder) => [ENTRIES_FILE, "settings.json"].map((file) => join(userFolder, file)),

  switchesIn: (root) => (member(root, "disableAllHooks")?.value ? ["disableAllHooks"] : []),
};
