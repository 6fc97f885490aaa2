import { isSamePath } from "../../base/files.ts";
import type { Launch } from "../launch.ts";
import { echoJson, execRun, FOLDER_IS_GONE, PREFIXES, quotedPath } from "../launch.ts";

// Codex has no variable for the project, and git refuses a repository that another user owns.
const FIND_ROOT = "d=.; until [ -e $d/.git ] || [ $d -ef / ]; do d=$d/..; done; ";
const IN_SH = { ...PREFIXES, repository: "$d/" };

// PowerShell garbles a full path from git that is not ASCII. This one is only dots and slashes.
const IN_POWERSHELL = { ...PREFIXES, repository: "$(git rev-parse --show-cdup)" };

export const launch: Launch = {
  anchor: ({ git, home }) => (git && !isSamePath(git.root, home) ? "repository" : "project"),
  word: (address) => quotedPath(PREFIXES, address),
  commands: (folder) => ({
    command: execRun(folder, {
      agent: "codex",
      prefixes: IN_SH,
      first: folder.anchor === "repository" ? FIND_ROOT : "",
      // Codex shows nothing of a failed hook's stderr.
      otherwise: echoJson("systemMessage", FOLDER_IS_GONE),
    }),
    commandWindows: `node ${quotedPath(IN_POWERSHELL, folder, "start")} codex`,
  }),
};
