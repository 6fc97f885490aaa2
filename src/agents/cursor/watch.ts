import { join } from "node:path";
import type { SettingsWatch } from "../agent.ts";

export const FILE = "hooks.json";

const MANAGED: Record<string, string> = {
  darwin: "/Library/Application Support/Cursor",
  win32: "C:\\ProgramData\\Cursor",
};
export const MANAGED_FILE = join(MANAGED[process.platform] ?? "/etc/cursor", FILE);

export const watch: SettingsWatch = {
  inProject: [`.cursor/${FILE}`],
  elsewhere: (userFolder) => [join(userFolder, FILE), MANAGED_FILE],

  switchesIn: () => [],
};
