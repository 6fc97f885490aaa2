import type { Launch } from "../launch.ts";
import { echoJson, execRun, FOLDER_IS_GONE, PREFIXES, quotedPath } from "../launch.ts";

// A project's hooks run in the folder that they were loaded from, so a relative path holds in any
// shell. Its own variable does not: the client puts quotes around it.

export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands(folder) {
    const otherwise = echoJson("systemMessage", FOLDER_IS_GONE);
    const inSh = execRun(folder, { agent: "gemini", otherwise });
    // There is no key for Windows. sh never comes back from `exec`, and PowerShell skips it.
    return { command: `${inSh}; node ${quotedPath(PREFIXES, folder, "start")} gemini` };
  },
};
