import type { Launch } from "../launch.ts";
import { PREFIXES, quotedPath } from "../launch.ts";

// Cursor has no key for Windows, and joins the input to the command line: after it in sh, before
// it in PowerShell. Only a single command gets its input in both. So the entry names `run` itself,
// for which PowerShell takes `run.cmd`. A project's hooks run in its root, and the user's in ~/.cursor.

export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands: ({ anchor, path }) => ({
    command: `${anchor === "home" ? "../" : ""}${path}/run cursor`,
  }),
};
