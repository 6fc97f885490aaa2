import { join } from "node:path";
import { member } from "../../settings/documents/tree.ts";
import type { SettingsWatch } from "../agent.ts";

const MANAGED: Record<string, string> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
export const MANAGED_FOLDER = MANAGED[process.platform] ?? "/etc/claude-code";

/** The program that this names gets each hook's command, and need not run it. */
const WRAPS_HOOKS = "CLAUDE_CODE_SHELL_PREFIX";

export const watch: SettingsWatch = {
  inProject: [".claude/settings.json", ".claude/settings.local.json"],
  elsewhere: (userFolder) => [join(userFolder, "settings.json"), `${MANAGED_FOLDER}/`],

  switchesIn(root) {
    const switches = ["disableAllHooks", "allowManagedHooksOnly"];
    const wrapper = member(root, "env", WRAPS_HOOKS)?.value;
    const set = switches.filter((key) => member(root, key)?.value);
    return wrapper ? [...set, `${WRAPS_HOOKS}=${wrapper}`] : set;
  },
};
