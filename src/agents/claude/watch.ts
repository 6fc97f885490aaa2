import { join } from "node:path";
import type { SettingsWatch } from "../../api.ts";
import type { JsonObject } from "../../base/json.ts";
import { parseObject } from "../../base/json.ts";
import { hasType } from "../../settings/value-types.ts";
import { areSoundGroups, valueAt } from "../watching.ts";
import { HANDLERS, SETTINGS } from "./fields.ts";

const MANAGED: Record<string, string> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
export const MANAGED_FOLDER = MANAGED[process.platform] ?? "/etc/claude-code";

/** One malformed entry under these drops the file. */
const STRICT_EVENTS = ["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

/** The program that this names gets each hook's command, and need not run it. */
const WRAPS_HOOKS = "CLAUDE_CODE_SHELL_PREFIX";

function isSound(root: JsonObject): boolean {
  const hasRightTypes = Object.entries(SETTINGS).every(([path, type]) => {
    const value = valueAt(root, path);
    return value === undefined || hasType(value, type);
  });
  const hasRightEntries = STRICT_EVENTS.every(
    (event) => !root[event] && areSoundGroups(valueAt(root, `hooks.${event}`) ?? [], HANDLERS),
  );
  return hasRightTypes && hasRightEntries;
}

export const watch: SettingsWatch = {
  inProject: [".claude/settings.json", ".claude/settings.local.json"],
  elsewhere: (userFolder) => [join(userFolder, "settings.json"), `${MANAGED_FOLDER}/`],

  read(_file, text) {
    const root = parseObject(text.trim() || "{}");
    if (!root || !isSound(root)) return undefined;
    const switches = ["disableAllHooks", "allowManagedHooksOnly"].filter((key) => root[key]);
    const wrapper = valueAt(root, `env.${WRAPS_HOOKS}`);
    if (wrapper) switches.push(`${WRAPS_HOOKS}=${wrapper}`);
    return { hooks: root.hooks, variables: root.env, switches };
  },
};
