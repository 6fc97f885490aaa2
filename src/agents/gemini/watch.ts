import { join } from "node:path";
import type { SettingsWatch } from "../../api.ts";
import { parseCommented, valueAt } from "../watching.ts";

export const FILE = "settings.json";

const SYSTEM: Record<string, string> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:\\ProgramData\\gemini-cli",
};
export const SYSTEM_FILE = join(SYSTEM[process.platform] ?? "/etc/gemini-cli", FILE);

export const watch: SettingsWatch = {
  inProject: [`.gemini/${FILE}`],
  elsewhere: (userFolder) => [join(userFolder, FILE), SYSTEM_FILE],

  read(_file, text) {
    const root = parseCommented(text);
    if (!root) return undefined;
    const disabled = [valueAt(root, "hooksConfig.disabled")].flat().map(String);
    const switches = [
      ...(valueAt(root, "hooksConfig.enabled") === false ? ["hooksConfig.enabled"] : []),
      ...disabled
        .filter((name) => name.includes("hookkit"))
        .map((name) => `hooksConfig.disabled: ${name}`),
    ];
    return { hooks: root.hooks, switches };
  },
};
