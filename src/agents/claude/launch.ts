import { execFront, type Launch, PREFIXES, quotedPath } from "../launch.ts";

const IN_SH = { ...PREFIXES, project: "${CLAUDE_PROJECT_DIR}/" };
// Claude Code rewrites the spelling above for PowerShell. Other clients that load its files do not.
const IN_POWERSHELL = { ...PREFIXES, project: "$env:CLAUDE_PROJECT_DIR/" };

export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(IN_SH, address),
  commands({ folder, recipe, launcher }) {
    if (launcher === "node") return { command: `node ${quotedPath(IN_SH, folder, recipe)}` };
    // There is no key for Windows. sh never comes back from `exec`, and PowerShell skips it.
    const inSh = execFront(quotedPath(IN_SH, folder, "lib/front"), recipe);
    return { command: `${inSh}; node ${quotedPath(IN_POWERSHELL, folder, recipe)}` };
  },
};
