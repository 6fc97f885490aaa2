import {
  command,
  each,
  error,
  inCodex,
  info,
  js,
  ps1,
  py,
  quiet,
  ROOT,
  rb,
  sh,
  warning,
} from "./projects.js";

// The same faults in other languages, runners and turns of phrase.

const PY = "import json, sys\ndata = json.load(sys.stdin)\n";
const JS = 'const data = JSON.parse(require("fs").readFileSync(0));\n';
const TOOLS = { "mise.toml": "go\ndeno\nbun\nlua\nyarn\nswift\nRscript\njava\njq\npoetry\n" };
const ANSWER =
  'console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } }));';
const typed = (type, body) =>
  js("SessionEnd", body, { files: { "package.json": JSON.stringify({ type }) } });

export default {
  "script-missing": [
    error(
      "does not exist",
      "Put the script there",
      each(
        [
          "go run a.go",
          "deno -A a.ts",
          "lua a.lua",
          "Rscript a.R",
          "npx zx a.mjs",
          "yarn tsx a.ts",
        ],
        (line) => command(line.replace(" a.", ` ${ROOT}/a.`), TOOLS),
      ),
    ),
    quiet({
      ...each(["bun run lint.fix", "swift format a.swift", "go vet ./...", "yarn tsc"], (line) =>
        command(line, TOOLS),
      ),
      ...each(
        [
          `bun run --cwd ${ROOT}/tools a.js`,
          `bun --cwd=${ROOT}/tools a.js`,
          `poetry -C ${ROOT}/tools run node a.js`,
          `(cd ${ROOT} && node old.js) || node ${ROOT}/tools/a.js`,
        ],
        (line) => command(line, { ...TOOLS, "tools/a.js": "\n" }),
      ),
      "a second choice in a variable": command(
        `s=${ROOT}/a.sh; [ -f "$s" ] || s="$HOME/a.sh"; sh "$s"`,
        { "a.sh": "true\n" },
      ),
    }),
  ],
  "program-not-found": [
    warning("is not on PATH here", "Install it", {
      "by its full path": sh("PreToolUse", "cmd=$(/opt/made-up/bin/jq -r .tool_input.command)"),
    }),
    info("is not on PATH here", "Install it", {
      "a tool of a Go module": command("made-up-lint .", {
        "go.mod": "module a\ntool example.com/cmd/made-up-lint\n",
      }),
    }),
  ],
  "unsupported-handler": [
    error("frontmatter of a plugin's agent", "Move them", {
      "an agent that the manifest names": {
        ".claude-plugin/plugin.json": { name: "a", agents: ["./team/a.md"] },
        "team/a.md":
          "---\nname: a\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: date\n---\n",
      },
    }),
  ],
  "feedback-exits-1": [
    warning("the model never sees", "Exit 2", {
      "a linter's report": sh("PostToolUse", 'if ! make; then echo "Lint errors:" >&2; exit 1; fi'),
      "a check that throws": js(
        "PostToolUse",
        'try {\n  check();\n} catch {\n  console.error("Type errors found");\n  process.exit(1);\n}',
      ),
      "a block in an except": py(
        "PostToolUse",
        'try:\n    check()\nexcept ValueError:\n    sys.exit("Blocked: not valid YAML")',
      ),
    }),
    quiet({
      "a linter that cannot start": sh(
        "PostToolUse",
        'make || { echo "Lint failed: could not run make" >&2; exit 1; }',
      ),
      "a report that is meant not to block": sh(
        "PostToolUse",
        'make || { echo "Lint issues (non-blocking)" >&2; exit 1; }',
      ),
    }),
  ],
  "reason-on-stdout": [
    warning("reason on stdout is lost", "stderr", {
      "as a bare string": ps1("PreToolUse", 'if ($bad) {\n  "No sudo"\n  exit 2\n}'),
      "beside a trace": sh(
        "PreToolUse",
        '[ -n "$DEBUG" ] && echo start >&2\nif grep -q sudo; then echo "No sudo"; exit 2; fi',
      ),
      "with one exit at the end": sh(
        "PreToolUse",
        'if grep -q sudo; then echo "No sudo"; bad=1; fi\nif [ "$bad" = 1 ]; then exit 2; fi',
      ),
    }),
    quiet({
      "progress before a program that explains itself": sh(
        "PreToolUse",
        'echo "Running the tests"\nnode --test\nrc=$?\nif [ $rc -ne 0 ]; then exit 2; fi',
      ),
    }),
  ],
  "field-never-sent": [
    warning("reads nothing", /Move|Read/, {
      "through a function": sh(
        "Stop",
        'e=$(cat)\nget() { jq -r "$1" <<<"$e"; }\nt=$(get .tool_name)',
      ),
      "from PowerShell's input": ps1(
        "Stop",
        "$t = $input | Out-String\n$e = $t | ConvertFrom-Json\nSave $e.tool_name",
      ),
      "by grep": sh("Stop", `input=$(cat)\nt=$(echo "$input" | grep -o '"tool_name":"[^"]*"')`),
      "in an f-string": py("Stop", `${PY}log(f"{data.get('tool_name')} ran")`),
      "in a template": js("Stop", `${JS}log(\`\${data.tool_name} ran\`);`),
      "by a symbol": rb("Stop", "data = JSON.parse(STDIN.read)\nlog(data[:tool_name])"),
      "by a test for it": py("Stop", `${PY}if "transcript" in data:\n    save()`),
      "the last message": py("UserPromptSubmit", `${PY}log(data["last_assistant_message"])`),
    }),
    quiet({
      "a field that it adds": py("Stop", `${PY}data["transcript"] = []\nlog(data["transcript"])`),
      "a search of the transcript": sh("Stop", `grep -c '"tool_name"' "$(jq -r .transcript_path)"`),
      "another object in a template": js("Stop", `${JS}log(\`\${row.tool_name} ran\`);`),
    }),
  ],
  "no-terminal": [
    warning("no terminal", "terminalSequence", { "by tty": sh("Stop", 'tput bel > "$(tty)"') }),
  ],
  "empty-updated-input": [
    warning("an empty one", "Leave", {
      "in a variable": js("PreToolUse", `const updatedInput = {};\n${ANSWER}`),
      "by assignment": py("PreToolUse", 'out["updatedInput"] = {}'),
    }),
    quiet(
      each(["updatedInput = other;", "fill(updatedInput);", "updatedInput.a = 1;"], (line) =>
        js("PreToolUse", `let updatedInput = {};\n${line}\n${ANSWER}`),
      ),
    ),
  ],
  "module-kind": [
    error("Node stops at", "Rename", {
      exports: typed("module", "exports.run = 1;"),
      "import.meta": typed("commonjs", "const here = import.meta.dirname;"),
      "await at the top": typed("commonjs", "const text = await read();"),
    }),
    quiet({
      "await in a short function": typed("commonjs", "const run = async () => await read();"),
      "a variable named exports": typed("module", "const exports = [];\nexports.push(1);"),
    }),
  ],
  "stop-never-yields": [
    quiet({
      "a number that it saves": py(
        "Stop",
        "if n < 3:\n    file.write(str(n + 1))\n    sys.exit(2)",
      ),
    }),
    warning(
      "forever",
      "stop_hook_active",
      each(["Fix it and retry.", "Test what you touch.", "Errors encountered."], (message) =>
        sh("Stop", `node --test || { echo "${message}" >&2; exit 2; }`),
      ),
    ),
  ],
  "answer-ignored": [
    warning("no plain text", "systemMessage", {
      "from a variable": inCodex(js("Stop", 'const text = "All done";\nconsole.log(text);')),
      "after a check of the event's name": inCodex(
        py("Stop", `${PY}if data["hook_event_name"] == "Stop":\n    print("All done")`),
      ),
    }),
    quiet({
      "a variable that becomes JSON": inCodex(
        js("Stop", 'let text = "Done";\ntext = JSON.stringify({ text });\nconsole.log(text);'),
      ),
    }),
  ],
  "variable-never-set": [
    warning(/never sets|passes it an argument/, "stdin", {
      TOOL_COMMAND: sh("PreToolUse", '[[ $TOOL_COMMAND == ls ]] && date >> "$HOME/log"'),
      "a path as an argument": sh("PostToolUse", 'FILE_PATH="$1"\nnode --check "$FILE_PATH"'),
    }),
    quiet({
      "an argument that is passed": command(`sh ${ROOT}/a.sh start`, { "a.sh": 'cmd="$1"\n' }),
      "an optional argument": sh("Stop", 'file="$1"\nif [ -n "$file" ]; then date; fi'),
      "an argument with a default": sh("PostToolUse", `cmd="\${1:-start}"`),
      "a function's argument": sh("PostToolUse", 'check() { file="$1"; }\ncheck a.js'),
    }),
  ],
};
