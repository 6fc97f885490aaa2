import { CANNOT_START, execFront, type Launch, PREFIXES, quotedPath } from "../launch.ts";

const FLAG = "--agent copilot";
// It shows the user nothing of a hook that exits 0.
const TELL_MODEL = `echo "{\\"additionalContext\\":\\"Tell the user: ${CANNOT_START}\\"}"`;

// Hooks run in the repository's root, so a relative path holds. Any exit but 0 denies the call,
// so a script that cannot start must not end in one: it would lock the user out.
export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands({ folder, recipe, launcher }) {
    const script = quotedPath(PREFIXES, folder, recipe);
    const withNode = `node ${script} ${FLAG}`;
    if (launcher === "node") return { command: withNode };
    const front = quotedPath(PREFIXES, folder, "lib/front");
    return {
      command: `${execFront(front, `${recipe} ${FLAG}`, TELL_MODEL)} # runs ${script}`,
      powershell: `${withNode}; exit 0`,
    };
  },
};
