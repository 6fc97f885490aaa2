import { execFront, type Launch, PREFIXES, quotedPath, TELL_USER } from "../launch.ts";

const FLAG = "--agent copilot";

// Hooks run in the repository's root, so a relative path holds. Any exit but 0 denies the call,
// so a script that cannot start must not end in one: it would lock the user out.
export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands({ folder, recipe, launcher }) {
    const withNode = `node ${quotedPath(PREFIXES, folder, recipe)} ${FLAG}`;
    if (launcher === "node") return { command: withNode };
    const front = quotedPath(PREFIXES, folder, "lib/front");
    return {
      command: execFront(front, `${recipe} ${FLAG}`, TELL_USER),
      powershell: `${withNode}; exit 0`,
    };
  },
};
