import { hooks } from "../../support/sandbox.js";
import {
  claude,
  codex,
  command,
  each,
  error,
  info,
  js,
  mjs,
  py,
  quiet,
  ROOT,
  SCRIPT,
  settings,
  sh,
  warning,
} from "./projects.js";

const withScript = (text) => command(text, SCRIPT);
const direct = (name, text) => command(`${ROOT}/${name}`, { [name]: text });
const guard = (line) => ({
  ...claude("PreToolUse", "Bash", line),
  "a.sh": "#!/bin/sh\ngrep -q sudo && { echo No >&2; exit 2; }\n",
});
const execForm = (...args) => command({ command: "sh", args }, SCRIPT);
const DENIES = "case $target in *.lock) echo No >&2; exit 2;; esac";
const ESM = { files: { "package.json": { type: "module" } } };
const SPACED = { folder: "my app" };

export default {
  "shell-syntax": [
    error(
      "cannot parse",
      "Check its quotes",
      each(['echo "a', "sh -c 'if true; then'", "true &&"], command),
    ),
    error("is empty", "Write it", { "an empty command": command("") }),
    warning("cannot parse", "Check its quotes", { "in a script": sh("SessionEnd", "case a in") }),
    quiet(each(['echo "it\'s" # ('], command)),
  ],
  bashism: [
    warning(
      "is bash",
      "move it into a bash script",
      each(["true &> /dev/null", "cat <<< a", "[ a == b ]", 'a=b; echo "${a//b/c}"'], command),
    ),
    warning("[[ ]] is bash", "run the script with bash", {
      "in a script for sh": direct("a.sh", "#!/bin/sh\n[[ a ]]\n"),
    }),
    quiet({
      ...each(["bash -c '[[ a ]]'", "echo '[[ a ]]' $((1 + 1)) {}"], command),
      "in Codex": codex("Stop", "", "[[ a ]]"),
    }),
  ],
  "script-missing": [
    error("does not exist", "correct the path", {
      ...each(
        [
          `python3 ${ROOT}/a.py`,
          `cd ${ROOT} && ./a.sh`,
          `bash -c '${ROOT}/a.sh'`,
          `bun run ${ROOT}/a.ts`,
          `pwsh -NoProfile -File ${ROOT}/a.ps1`,
          `sh ${ROOT}/a.sh || sh ~/a.sh`,
          `sh ${ROOT}/a.sh || true`,
        ],
        command,
      ),
      "from git's root": codex("Stop", "", 'node "$(git rev-parse --show-toplevel)/a.js"'),
      "after one that is there": withScript(`sh ${ROOT}/a.sh && sh ${ROOT}/b.sh`),
      "in PowerShell": command({ command: '& "${CLAUDE_PROJECT_DIR}/a.ps1"', shell: "powershell" }),
    }),
    error("quotes keep ~", "$HOME", each(['"~/a.sh"'], command)),
    warning("~/a.sh does not exist", "Install them there", each(["~/a.sh"], command)),
    warning("does not exist", "Build or commit", {
      "one that git ignores": command(`node ${ROOT}/dist/a.js`, { ".gitignore": "dist" }),
      "with a name that is not ASCII": command(`sh ${ROOT}/café.sh`, { ".gitignore": "*.sh" }),
    }),
    warning("does not exist", "correct the path", {
      "not among the dependencies": command(`${ROOT}/node_modules/.bin/a`, {
        "node_modules/b": "",
      }),
    }),
    info("does not exist", "Install the project's dependencies", {
      "before they are installed": command(`${ROOT}/node_modules/.bin/a`),
    }),
    quiet({
      ...each(
        [
          `echo date > ${ROOT}/t.sh && sh ${ROOT}/t.sh`,
          `[ -f ${ROOT}/a.sh ] && ${ROOT}/a.sh`,
          `f=${ROOT}/a.sh; test -x "$f" || exit 0; "$f"`,
          "python3 -m json.tool",
          "node -e 'console.log(1/2)'",
          "npx @scope/tool a/b.js",
        ],
        command,
      ),
      "a fallback": withScript(`sh ${ROOT}/a.sh || sh ~/a.sh`),
      "a first choice with a fallback": withScript(`~/a.sh || ${ROOT}/a.sh`),
      "what another shell runs after exec": withScript(`exec sh ${ROOT}/a.sh; node "$env:DIR/a"`),
    }),
  ],
  "script-not-executable": [
    error("is not executable", "chmod +x", { "started directly": direct("a.sh", "true") }),
    quiet({
      "handed to sh": command(`sh ${ROOT}/a.sh`, { "a.sh": "true" }),
      "handed to bun run": command(`bun run ${ROOT}/a.ts`, { "a.ts": "", "bun.lock": "" }),
      "handed to PowerShell": command(`pwsh -NoProfile -File ${ROOT}/a.ps1`, { "a.ps1": "" }),
    }),
  ],
  "bad-shebang": [
    error("carriage return", "LF line ends", {
      CRLF: direct("a.py", "#!/usr/bin/env python3\r\n"),
    }),
    warning("pyhton3 is not on this machine", "correct the shebang", {
      "a typo": direct("a.py", "#!/usr/bin/env pyhton3\n"),
    }),
    warning("CRLF line ends", "LF line ends", {
      "CRLF for a shell": command(`bash ${ROOT}/a.sh`, { "a.sh": "true\r\n" }),
    }),
    info("mise.toml declares it", "Install it", {
      "a declared interpreter": {
        ...direct("a", "#!/usr/bin/env janet9\n"),
        "mise.toml": "[tools]\njanet9 = '1'",
      },
    }),
    quiet({ "CRLF for Node": command(`node ${ROOT}/a.js`, { "a.js": "#!/usr/bin/env node\r\n" }) }),
  ],
  "program-not-found": [
    warning("no-such-tool is not on PATH", "Install it", {
      ...each(
        ["cat | xargs no-such-tool", "command -v cat && no-such-tool", "no-such-tool || true"],
        command,
      ),
      "beside tools that are declared": command("no-such-tool", {
        "uv.lock": "",
        "mise.toml": "# no-such-tool\n[tools]\ngo = '1'",
      }),
      "only a package's own": command("no-such-tool", {
        "package.json": { devDependencies: { "no-such-tool": "1" } },
      }),
      "in a guard's script": sh(
        "PreToolUse",
        `target=$(no-such-tool .tool_input.file_path)\n${DENIES}`,
      ),
    }),
    warning("query-json is not on PATH", "Install it", {
      "the reader of any script's event": sh(
        "PostToolUse",
        'event=$(cat)\nfile=$(echo "$event" | query-json .tool_input.file_path)',
      ),
      "in a guard's helper": sh(
        "PreToolUse",
        `. "$(dirname "$0")/lib.sh"\ntarget=$(field)\n${DENIES}`,
        { files: { "lib.sh": "field() { query-json .tool_input.file_path; }" } },
      ),
    }),
    info("declares it", "Install it", {
      "by its lock file": command("pixi run lint", { "pixi.lock": "" }),
      "in a package of a monorepo": command("sbt compile", { "services/api/build.sbt": "" }),
      "in .tool-versions": command("no-such-tool", { ".tool-versions": "no-such-tool 1.2" }),
      "in mise.toml, with its source": command("no-such-tool", {
        "mise.toml": '[tools]\n"aqua:org/no-such-tool" = "1"',
      }),
      "as the package manager": command("no-such-tool", {
        "package.json": { packageManager: "no-such-tool@1.0.0" },
      }),
    }),
    quiet({
      ...each(
        [
          "command -v no-such-tool >/dev/null && no-such-tool || true",
          "f() { :; }; f; cd /; umask",
          "osascript -e beep",
          "npx no-such-tool",
          "no-such-tool || date",
        ],
        command,
      ),
      "a script that looks for it": sh(
        "PreToolUse",
        `command -v query-json || exit 0\ntarget=$(query-json .a)\n${DENIES}`,
      ),
      "a script that has a function look": sh(
        "PreToolUse",
        `need() { command -v "$1" || exit 0; }\nneed query-json\ntarget=$(query-json .a)\n${DENIES}`,
      ),
      "a script with a second choice": sh(
        "PreToolUse",
        `target=$(query-json .a || sed -n p)\n${DENIES}`,
      ),
      "a tool for one kind of file": sh("PostToolUse", "case $(cat) in *.rs*) no-such-tool;; esac"),
    }),
  ],
  "relative-path": [
    info("named from the current folder", '"$CLAUDE_PROJECT_DIR/a.sh"', {
      "in a hook that guards nothing": withScript("sh a.sh"),
    }),
    info("named from the current folder", "git rev-parse", {
      "in Codex": { ...codex("Stop", "", "./a.sh"), ...SCRIPT },
    }),
    warning("the guard does not run", '"$CLAUDE_PROJECT_DIR/a.sh"', {
      "in a guard": guard("sh a.sh"),
    }),
    quiet({
      ...each(
        [
          'cd "$(git rev-parse --show-toplevel)" && ./a.sh',
          `cd ${ROOT} && ./a.sh`,
          '"${CLAUDE_PROJECT_DIR:-.}/a.sh"',
        ],
        withScript,
      ),
      "from git's root in Codex": {
        ...codex("Stop", "", 'sh "$(git rev-parse --show-toplevel)/a.sh"'),
        ...SCRIPT,
      },
    }),
  ],
  "personal-path": [
    warning(
      "on one person's machine",
      "$HOME",
      each(["cat >> /home/dev/log", 'node "C:\\Users\\dev\\a.js"'], command),
    ),
    quiet({
      "a folder named home": command(`cat ${ROOT}/home/page/a https://example.com/home/a/b`),
      "in one's own settings": {
        "~/.claude/settings.json": hooks("Stop", "", "cat >> /home/dev/log"),
      },
    }),
  ],
  "variable-quoting": [
    error(
      "Single quotes keep",
      "double quotes",
      each(["sh '${CLAUDE_PROJECT_DIR}'/a.sh"], withScript),
    ),
    error(
      "at the space in this path",
      'Write "$CLAUDE_PROJECT_DIR"',
      each(["sh $CLAUDE_PROJECT_DIR/a.sh"], withScript),
      SPACED,
    ),
    warning("the guard breaks", 'Write "$CLAUDE_PROJECT_DIR"', {
      "in a guard": guard("$CLAUDE_PROJECT_DIR/a.sh"),
    }),
    info("in a path with a space", 'Write "$', {
      ...each(
        [
          "sh -c 'cd $CLAUDE_PROJECT_DIR && ls'",
          'sh -c "cd $CLAUDE_PROJECT_DIR && ls"',
          "cd ${CLAUDE_PROJECT_DIR}",
        ],
        command,
      ),
      "in a logger before a tool": {
        ...claude("PreToolUse", "Bash", "$CLAUDE_PROJECT_DIR/a.sh"),
        ...SCRIPT,
      },
    }),
    quiet(
      each(
        [
          `sh -c "cd '$CLAUDE_PROJECT_DIR'"`,
          `sh -c '${ROOT}/a.sh'`,
          "d=$CLAUDE_PROJECT_DIR; echo $CLAUDE_PROJECT_DIR '$CLAUDE_PROJECT_DIR'",
        ],
        withScript,
      ),
    ),
  ],
  "variable-never-set": [
    error(
      "never sets $CLAUDE_PROJECT_ROOT",
      "$CLAUDE_PROJECT_DIR",
      each(['"$CLAUDE_PROJECT_ROOT/a.sh"'], withScript),
    ),
    error("Codex never sets $CLAUDE_PROJECT_DIR", "git rev-parse", {
      "another agent's": codex("Stop", "", `${ROOT}/a.sh`),
    }),
    error(
      "only for a plugin's hooks",
      "project's root",
      each(['"${CLAUDE_PLUGIN_ROOT}/a.sh"'], command),
    ),
    warning("Claude Code never", "Read the event from stdin", {
      ...each(["wc -l {{file_path}}", 'cat "$FILE_PATH"'], command),
      "unpacked in JavaScript": js(
        "PostToolUse",
        'const { CLAUDE_FILES = "" } = process.env;\nfor (const a of CLAUDE_FILES) {}',
      ),
      "in JavaScript": js("PostToolUse", "process.env.CLAUDE_FILE_PATH"),
      "in Python": py("PostToolUse", 'import os\nos.environ.get("CLAUDE_TOOL_INPUT")'),
    }),
    warning("the event on stdin is never read", "Read the event from stdin", {
      "piped to jq": sh("PreToolUse", 'echo "$INPUT" | jq -r .tool_input.command'),
      "as a here-string": sh("PreToolUse", 'jq -r .tool_name <<< "${EVENT_JSON:-}"'),
      "as the first argument": sh(
        "PreToolUse",
        'data="$1"\nprintf %s "$data" | jq -r .tool_input.command',
      ),
      "parsed in Python": py(
        "PreToolUse",
        'import json, os\ncall = json.loads(os.environ["HOOK_DATA"])["tool_input"]',
      ),
    }),
    quiet({
      "a library that was not read": sh("PostToolUse", 'source "$LIB"\necho "$TOOL_INPUT"'),
      "set by a helper": sh(
        "PostToolUse",
        'source "$(dirname "$0")/lib.sh"\necho "$EVENT" | jq .tool_name',
        { files: { "lib.sh": "EVENT=$(cat)" } },
      ),
      "set by the command": command(
        'FILE_PATH=$(cat); cat "$FILE_PATH" "$CLAUDE_ENV_FILE" "$MY_WEBHOOK"',
      ),
      "set by read": command('cat | while read -r file; do cat "$file"; done'),
      "set by the settings": settings({
        env: { CLAUDE_TOOL_LOG: "a" },
        ...hooks("Stop", "", 'cat >> "$CLAUDE_TOOL_LOG"'),
      }),
      "in a comment": sh("PostToolUse", "# not $CLAUDE_TOOL_INPUT\necho ${CLAUDE_HOOKS_DEBUG:-0}"),
    }),
  ],
  "exec-form": [
    error(
      "is filled in",
      "Write exactly that",
      each(["$CLAUDE_PROJECT_DIR/a.sh", "${HOME}/a.sh"], execForm),
    ),
    error("quotes stay", "Take them out", each(['"${CLAUDE_PROJECT_DIR}/a.sh"'], execForm)),
    warning("only an argument", "Move it into a script", {
      "a redirection": command({ command: "cat", args: [">>", "log"] }),
    }),
    quiet({ "a script for sh -c": execForm("-c", '"$0" | cat', "${CLAUDE_PROJECT_DIR}/a.sh") }),
  ],
  "module-kind": [
    error("an ES module, so Node stops at `require`", ".cjs", {
      "by package.json": js("Stop", 'const fs = require("fs");', ESM),
      "by its extension": mjs("Stop", 'const fs = require("fs");'),
      "in a helper": js("Stop", 'import "./b.js";', {
        files: { ...ESM.files, "b.js": 'const fs = require("fs");' },
      }),
    }),
    error("CommonJS, so Node stops at `import`", ".mjs", {
      "by package.json": js("Stop", 'import fs from "node:fs";', {
        files: { "package.json": { type: "commonjs" } },
      }),
    }),
    warning("Node stops at `require`", ".cjs", {
      "inside a function": js("Stop", 'function f() { return require("fs"); }', ESM),
    }),
    quiet({
      "its own require": js(
        "Stop",
        'import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\nrequire("fs");',
        ESM,
      ),
      "in a string and a comment": js("Stop", '// require("a")\nconst a = \'require("b")\';', ESM),
      "import() in CommonJS": js("Stop", 'import("node:fs");', {
        files: { "package.json": { type: "commonjs" } },
      }),
      "no type": js("Stop", 'import fs from "node:fs";', { files: { "package.json": {} } }),
    }),
  ],
  "xargs-splits-path": [
    info("at any space", '"$file"', {
      "after jq": sh("PostToolUse", "jq -r .tool_input.file_path | grep ts$ | xargs wc"),
    }),
    warning(
      "in this project's path",
      '"$file"',
      { "where the path has one": sh("PostToolUse", "jq -r .tool_input.file_path | xargs wc") },
      SPACED,
    ),
    quiet(
      each(["xargs -I{} wc {}", "xargs -0 wc", "xargs -d '\\n' wc"], (text) =>
        sh("PostToolUse", `jq -r .tool_input.file_path | ${text}`),
      ),
    ),
  ],
  "duplicate-hook": [
    warning("and both run", "Keep one", {
      "two spellings": { ...claude("Stop", "", `${ROOT}/a.sh`, `sh ${ROOT}/a.sh`), ...SCRIPT },
      "twice in Codex": codex("Stop", "", "true", "true"),
    }),
    quiet({
      "twice in Claude Code": { ...claude("Stop", "", `${ROOT}/a.sh`, `${ROOT}/a.sh`), ...SCRIPT },
      "other arguments": {
        ...claude("Stop", "", `${ROOT}/a.sh lint`, `${ROOT}/a.sh test`),
        ...SCRIPT,
      },
    }),
  ],
};
