import { isSamePath } from "../../base/files.ts";
import { CANNOT_START, execFront, type Launch, PREFIXES, quotedPath } from "../launch.ts";

const FLAG = "--agent codex";

// Codex has no variable for the project, and git refuses a repository that another user owns.
const FIND_ROOT = "root=.; until [ -e $root/.git ] || [ $root -ef / ]; do root=$root/..; done; ";
const IN_SH = { ...PREFIXES, repository: "$root/" };
// PowerShell garbles a full path from git that is not ASCII. This one is only dots and slashes.
const IN_POWERSHELL = { ...PREFIXES, repository: "$(git rev-parse --show-cdup)" };

// Codex shows nothing of a failed hook's stderr.
const TELL_USER = `echo "{\\"systemMessage\\":\\"${CANNOT_START}\\"}"`;

export const launch: Launch = {
  anchor: ({ git, home }) => (git && !isSamePath(git.root, home) ? "repository" : "project"),
  word: (address) => quotedPath(PREFIXES, address),
  commands({ folder, recipe, launcher }) {
    if (launcher === "node") {
      return { command: `node ${quotedPath(PREFIXES, folder, recipe)} ${FLAG}` };
    }
    const find = folder.anchor === "repository" ? FIND_ROOT : "";
    const start = execFront(quotedPath(IN_SH, folder, "lib/front"), `${recipe} ${FLAG}`, TELL_USER);
    return {
      command: `${find}${start} # runs ${quotedPath(IN_SH, folder, recipe)}`,
      commandWindows: `node ${quotedPath(IN_POWERSHELL, folder, recipe)} ${FLAG}`,
    };
  },
};
