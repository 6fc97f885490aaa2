import { type Launch, PREFIXES, quotedPath } from "../launch.ts";

// Cursor has no key for Windows, and joins the input to the command line: after it in sh, before
// it in PowerShell. Only a single command gets its input in both, so the front cannot be used.
// A project's hooks run in its root, where a relative path holds.
export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands: ({ folder, recipe }) => ({
    command: `node ${quotedPath(PREFIXES, folder, recipe)} --agent cursor`,
  }),
};
