import { execFront, type Launch, PREFIXES, quotedPath } from "../launch.ts";

const IN_SH = { ...PREFIXES, project: "${CLAUDE_PROJECT_DIR}/" };
// Claude Code rewrites the spelling above for PowerShell. Copilot CLI, which runs these entries too, does not.
const IN_POWERSHELL = { ...PREFIXES, project: "$env:CLAUDE_PROJECT_DIR/" };

// Cursor runs them as well, and gives the input only to the last command of the line.
// The assignment does nothing: PowerShell could not parse a line that starts with the variable.
const UNLESS_IN_CURSOR = "via=hookkit ${CURSOR_VERSION:+true}";

export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(IN_SH, address),
  commands({ folder, recipe, launcher }) {
    const withNode = `node ${quotedPath(IN_SH, folder, recipe)}`;
    if (launcher === "node") return { command: withNode };
    // Claude Code has no key for Windows. sh never comes back from `exec`, and PowerShell skips it.
    const inSh = execFront(quotedPath(IN_SH, folder, "lib/front"), recipe);
    return {
      command: `${UNLESS_IN_CURSOR} ${inSh}; ${withNode}`,
      // Only Copilot CLI reads this key, and it never loads the user's own settings.
      ...(folder.anchor !== "home" && {
        powershell: `node ${quotedPath(IN_POWERSHELL, folder, recipe)}`,
      }),
    };
  },
};
