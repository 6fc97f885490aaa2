import { FOLDERS } from "../../agents/launch.ts";
import { attempt } from "../../base/errors.ts";
import { withLf } from "../../base/text.ts";
import type { Scope } from "../../settings/source.ts";
import { FORMAT, FORMAT_FILE } from "../folder.ts";

// The small files that stand beside the built ones, for git, for editors and for people.

const ATTRIBUTES = `# sh needs LF line ends, and a merge must put no conflict markers in built files.
* text=auto eol=lf
/run linguist-generated -merge
/start linguist-generated -merge
/runtime linguist-generated -merge
/cli linguist-generated -merge
/recipes/* linguist-generated -merge
/recipes/*.* -linguist-generated merge
/.installed linguist-generated
`;

const README = `<!-- prettier-ignore-start -->
# hookkit

This folder holds the hooks that coding agents run here. They need only Node.
\`hookkit.json\` says what runs. After you edit it, run \`hookkit update\`.
\`recipes/*.mjs\` are your team's own. The other files are generated.

If a call was denied, or work was lost, run one of these yourself:

    FOLDER/cli allow        # let the denied call through once
    FOLDER/cli undo         # bring lost work back
    FOLDER/cli pause --all  # switch the hooks off for an hour

Each agent's settings have one entry for each event. Its parts:

- \`exec sh -c '…'\` reads \`run\`, which finds Node and starts \`runtime\` through \`start\`.
- \`git rev-parse --git-common-dir\` leads a worktree that lacks this folder to the main checkout's.
- \`echo …\` runs only when the folder is gone.
- \`node "…/start"\` is for PowerShell, which does not know \`exec\`.
- \`via=sh \${CURSOR_VERSION:+true}\` sends Cursor there too: it gives its input to the last command.
<!-- prettier-ignore-end -->
`;

export function supportFiles(scope: Scope): Record<string, string> {
  return {
    "README.md": README.replaceAll("FOLDER", (scope === "user" ? "~/" : "") + FOLDERS[scope]),
    // Keeps the built files CommonJS. With anything in it, some formatter would want other indents.
    "package.json": "{}\n",
    [FORMAT_FILE]: `${FORMAT}\n`,
    "run.cmd": '@node "%~dp0start" %*\n',
    ".gitattributes": ATTRIBUTES,
    ".gitignore":
      scope === "local"
        ? "*\n"
        : "# The hooks need all that is here, whatever the project ignores.\n!*\n.DS_Store\nnode_modules/\n",
    ".ignore": "*\n",
    ".typos.toml": "[default]\ncheck-file = false\ncheck-filename = false\n",
  };
}

/** Whether Node would choke on a package.json, or take the files below it for ES modules. */
export function stopsScripts(manifest: string): boolean {
  return (attempt(() => JSON.parse(manifest.trim()).type ?? "") ?? "module") === "module";
}

/** A formatter may have been at the README, and another build words it otherwise. */
export function isAsWritten(name: string, text: string | undefined, written: string): boolean {
  return name === "README.md" ? /^# hookkit\r?$/m.test(text ?? "") : withLf(text ?? "") === written;
}
