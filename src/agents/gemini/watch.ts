import { join } from "node:path";
import { stringsIn } from "../../base/json.ts";
import { member } from "../../settings/documents/tree.ts";
import type { SettingsWatch } from "../agent.ts";

export const FILE = "settings.json";

const SYSTEM: Record<string, string> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:\\ProgramData\\gemini-cli",
};
export const SYSTEM_FILE = join(SYSTEM[process.platform] ?? "/etc/gemini-cli", FILE);

export const watch: SettingsWatch = {
  inProject: [`.gemini/${FILE}`],
  elsewhere: (userFolder) => [join(userFolder, FILE), SYSTEM_FILE],

  switchesIn: (root) => [
    ...(member(root, "hooksConfig", "enabled")?.value === false ? ["hooksConfig.enabled"] : []),
    ...stringsIn(member(root, "hooksConfig", "disabled")?.value)
      .filter((name) => name.includes("hookkit"))
      .map((name) => `hooksConfig.disabled: ${name}`),
  ],
};
