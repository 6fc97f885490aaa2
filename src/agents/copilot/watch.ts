import { join } from "node:path";
import type { SettingsWatch } from "../../api.ts";
import { parseObject } from "../../base/json.ts";

/** hookkit's entries have a file to themselves, beside the folder of its scripts. */
export const ENTRIES_FILE = "hooks/hookkit.json";

export const watch: SettingsWatch = {
  inProject: [ENTRIES_FILE, "copilot/settings.json", "copilot/settings.local.json"].map(
    (file) => `.github/${file}`,
  ),
  elsewhere: (userFolder) => [ENTRIES_FILE, "settings.json"].map((file) => join(userFolder, file)),

  read(_file, text) {
    const root = parseObject(text);
    if (!root || (root.version ?? 1) !== 1) return undefined;
    return { hooks: root.hooks, switches: root.disableAllHooks ? ["disableAllHooks"] : [] };
  },
};
