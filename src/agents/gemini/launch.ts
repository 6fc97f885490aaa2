import { execFront, type Launch, PREFIXES, quotedPath } from "../launch.ts";

const FLAG = "--agent gemini";

// A project's hooks run in the folder that they were loaded from, so a relative path holds in any
// shell. Its own variable does not: the client puts quotes around it.
export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands({ folder, recipe, launcher }) {
    const withNode = `node ${quotedPath(PREFIXES, folder, recipe)} ${FLAG}`;
    if (launcher === "node") return { command: withNode };
    // There is no key for Windows. sh never comes back from `exec`, and PowerShell skips it.
    const inSh = execFront(quotedPath(PREFIXES, folder, "lib/front"), `${recipe} ${FLAG}`);
    return { command: `${inSh}; ${withNode}` };
  },
};
