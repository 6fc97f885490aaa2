import type { Launch } from "../launch.ts";
import { echoJson, execRun, FOLDER_IS_GONE, PREFIXES, quotedPath } from "../launch.ts";

// Hooks run in the repository's root, so a relative path holds. Any exit but 0 denies the call,
// so an entry that cannot start must not end in one: it would lock the user out.

export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands: (folder) => ({
    command: execRun(folder, {
      agent: "copilot",
      // Copilot CLI shows the user nothing of a hook that exits 0.
      otherwise: echoJson("additionalContext", `Tell the user: ${FOLDER_IS_GONE}`),
    }),
    powershell: `node ${quotedPath(PREFIXES, folder, "start")} copilot; exit 0`,
  }),
};
