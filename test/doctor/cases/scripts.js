import {
  claude,
  codex,
  each,
  inCodex,
  info,
  js,
  mjs,
  ps1,
  py,
  quiet,
  ROOT,
  rb,
  sh,
  warning,
} from "./projects.js";

const helper = (name, text) => ({ files: { [name]: text } });
const wrapped = (tail, body) => ({
  ...claude("PreToolUse", "Bash", `${ROOT}/a.sh ${tail}`),
  "a.sh": `#!/bin/sh\n${body}\n`,
});
const ALLOW =
  '{ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } }';
const updated = (input) =>
  `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": ${input}}}`;
const NOTEBOOKS = "PreToolUse Edit|NotebookEdit";
const SOURCE = 'source "$(dirname "$0")/lib.sh"';

export default {
  "guard-exits-1": [
    warning("Exit 1 does not block", "Exit 2, with the reason on stderr", {
      "by a constant": py(
        "PreToolUse",
        'BLOCK = 1\nif bad:\n    print("Blocked")\n    sys.exit(BLOCK)',
      ),
      "by a message": py("PreToolUse", 'if "sudo" in input():\n    sys.exit("Blocked: no sudo")'),
      "by what main returns": py(
        "PreToolUse",
        'def main():\n    if bad:\n        print("Blocked")\n        return 1\nsys.exit(main())',
      ),
      "by a throw": js("PreToolUse", 'if (bad) throw new Error("Blocked: sudo")'),
      "by process.exitCode": js(
        "PreToolUse",
        'if (bad) {\n  console.error("Not allowed");\n  process.exitCode = 1;\n}',
      ),
      "after a match": sh(
        "PreToolUse",
        'if grep -q "npm install"; then echo "Use pnpm" >&2; exit 1; fi',
      ),
      "through a helper's function": sh(
        "PreToolUse",
        `${SOURCE}\n[ "$bad" ] && die "Blocked: not on main"`,
        helper("lib.sh", 'die() { echo "$1" >&2; exit 1; }'),
      ),
      "in the script that it hands over to": sh(
        "PreToolUse",
        'exec python3 "$(dirname "$0")/b.py"',
        helper("b.py", 'if bad:\n    sys.exit("Blocked")'),
      ),
      "in Ruby": rb(
        "PreToolUse",
        'if command.include?("sudo")\n  warn "sudo is forbidden"\n  exit 1\nend',
      ),
      "in PowerShell": ps1("PreToolUse", 'if ($bad) {\n  Write-Error "Blocked"\n  exit 1\n}'),
      "on a prompt": py("UserPromptSubmit", 'if "AKIA" in event["prompt"]:\n    sys.exit(1)'),
      "in the command": claude("PreToolUse", "Bash", "grep -q sudo && exit 1 || exit 0"),
    }),
    warning("turns its script's exit 2 into 0", "End the command with the script", {
      "|| true": wrapped("|| true", "exit 2"),
    }),
    quiet({
      "exit 2 by a constant": sh(
        "PreToolUse",
        'BLOCK=2\ninput=$(cat) || exit 1\ngrep -q sudo && exit "$BLOCK"',
      ),
      "a log that cannot be written": sh(
        "PreToolUse",
        'cat >> log || { echo "permission denied" >&2; exit 1; }',
      ),
      "turned into 2": wrapped("|| exit 2", "echo Blocked; exit 1"),
      "a throw for bad input": js(
        "PreToolUse",
        'if (!event.tool_input) throw new Error("no input")',
      ),
      "a throw that is caught": js(
        "PreToolUse",
        'try {\nif (bad) throw new Error("Blocked");\n} catch {\nprocess.exit(2);\n}',
      ),
      "its own failure": py(
        "PreToolUse",
        'try:\n    call = json.load(sys.stdin)["tool_input"]\nexcept ValueError as e:\n    print(f"Error: {e}")\n    sys.exit(1)',
      ),
      "a one-liner that is a test": sh(
        "PreToolUse",
        "if python3 -c 'import sys; sys.exit(\"denied\")'; then true; fi",
      ),
      "a helper's function that it never calls": sh(
        "PreToolUse",
        SOURCE,
        helper("lib.sh", "refuse() {\n  echo Blocked\n  exit 1\n}"),
      ),
      "failing closed": sh("PreToolUse", "echo Blocked; exit 1", { onFailure: "block" }),
    }),
  ],
  "feedback-exits-1": [
    warning("the model never sees this message", "Exit 2", {
      "in shell": sh("PostToolUse", 'if ! lint; then echo "Blocked: fix it" >&2; exit 1; fi'),
      "in Python": py(
        "PostToolUse",
        'if errors:\n    print("You must remove the TODOs", file=sys.stderr)\n    sys.exit(1)',
      ),
    }),
    quiet({
      "its own failure": sh(
        "PostToolUse",
        'cd "$dir" || { echo "Could not open the folder" >&2; exit 1; }',
      ),
      "a missing tool": sh(
        "PostToolUse",
        'command -v lint || { echo "You must install lint" >&2; exit 1; }',
      ),
      "said to be non-blocking": js(
        "PostToolUse",
        'if (slow) {\n  console.error("Slow (non-blocking)");\n  process.exit(1);\n}',
      ),
    }),
  ],
  "reason-on-stdout": [
    warning("this reason on stdout is lost", "Print it to stderr", {
      "in the command": claude(
        "PreToolUse",
        "Bash",
        'grep -q sudo && { echo "Why not"; exit 2; }; exit 0',
      ),
      "in Python": py("PreToolUse", 'if bad:\n    print(f"No {name} here")\n    sys.exit(2)'),
      "in a variable": js(
        "PostToolUse",
        "if (errors) {\n  console.log(errors);\n  process.exit(2);\n}",
      ),
      "through a function": sh(
        "PreToolUse",
        'refuse() { echo "$1"; exit 2; }\n[ "$bad" ] && refuse "Not on main"',
      ),
      "in a here-document": sh(
        "PreToolUse",
        "if bad; then\n  cat <<EOF\nNot on main.\nEOF\n  exit 2\nfi",
      ),
      "in Ruby": rb("PreToolUse", 'if bad\n  puts "Not on main"\n  exit 2\nend'),
    }),
    quiet({
      "after exec": sh("PreToolUse", 'exec 1>&2\necho "Not on main"\nexit 2'),
      "a redirected function": sh(
        "PreToolUse",
        'explain() { echo "Not on main"; }\nif false; then explain >&2; exit 2; fi',
      ),
      "a redirected script": wrapped(">&2", 'echo "Not on main"; exit 2'),
      "with a JSON denial": py(
        "PreToolUse",
        'print(json.dumps({"decision": "block", "reason": "No"}))\nsys.exit(2)',
      ),
      "on both": py("PreToolUse", 'print("Checking")\nprint("No", file=sys.stderr)\nsys.exit(2)'),
    }),
  ],
  "advice-unseen": [
    info("the model never sees plain text", "additionalContext", {
      "in shell": sh("PostToolUse", 'echo "The schema changed. Run make generate."'),
      "in JavaScript": js("PostToolUse", 'console.error("Remember to update the changelog")'),
    }),
    quiet({
      "a note for the log": sh("PostToolUse", 'echo "Formatted $file"'),
      "where text is context": sh("SessionStart", 'echo "Run make first."'),
    }),
  ],
  "async-guard": [
    warning("is not waited for", 'Take "async" out', {
      "exit 2": sh("PreToolUse", "CODE=2; exit $CODE", { async: true }),
      "a JSON answer": sh("PreToolUse", `echo '{"decision": "block"}'`, { async: true }),
    }),
    quiet({ "a logger": sh("PreToolUse", "cat >> log", { async: true }) }),
  ],
  "stop-never-yields": [
    warning("without checking stop_hook_active", "Exit 0 when", {
      "named only in a docstring": py(
        "Stop",
        '"""Ignores stop_hook_active."""\nprint(json.dumps({"decision": "block", "reason": "a"}))',
      ),
      "in the command": claude("SubagentStop", "", "false || exit 2"),
      "beside a helper": py(
        "Stop",
        "from checks import failing\nif failing():\n    sys.exit(2)",
        helper("checks.py", "def failing():\n    return True"),
      ),
      "beside a helper's check that it never calls": sh(
        "Stop",
        `${SOURCE}\nfalse || exit 2`,
        helper("lib.sh", "again() { grep -q stop_hook_active; }"),
      ),
    }),
    info("never told when to let Stop pass", "stop_hook_active", {
      "a prompt": claude("Stop", "", { type: "prompt", prompt: "Are the tests green?" }),
    }),
    quiet({
      "a count": sh("Stop", 'n=$(cat n); [ "$n" -ge 3 ] && exit 0\necho $((n+1)) > n; exit 2'),
      "another event's block": js(
        "Stop",
        'if (event.hook_event_name === "PreToolUse") process.exit(2)',
      ),
      "a usage error": sh("Stop", '[ $# = 0 ] || { echo "usage: a.sh" >&2; exit 2; }'),
      "the flag": js("Stop", "if (!event.stop_hook_active) process.exit(2)"),
      "the flag in a helper": mjs(
        "Stop",
        'import { again } from "./b.mjs";\nif (!again()) process.exit(2);',
        helper("b.mjs", "export function again() {\n  return event.stop_hook_active;\n}"),
      ),
      "a helper's block that it never calls": js(
        "Stop",
        'const { log } = require("./b");\nlog("done");',
        helper(
          "b.js",
          "function log() {}\nfunction block() {\n  process.exit(2);\n}\nmodule.exports = { log, block };",
        ),
      ),
      "a prompt that is told": claude("Stop", "", {
        type: "prompt",
        prompt: "If stop_hook_active, say ok.",
      }),
    }),
  ],
  "answer-ignored": [
    warning("additionalContext at the top level", '{"hookSpecificOutput"', {
      "in shorthand": js("SessionStart", "console.log(JSON.stringify({ additionalContext }))"),
      "beside the wrapper": py(
        "SessionStart",
        'print({"hookSpecificOutput": {"hookEventName": "SessionStart"}, "additionalContext": "a"})',
      ),
      "by jq, beside a helper": sh(
        "SessionStart",
        `${SOURCE}\njq -n --arg a "$(notes)" '{additionalContext: $a}'`,
        helper("lib.sh", "notes() { cat notes; }"),
      ),
      "by assignment": py(
        "SessionStart",
        'answer = {}\nanswer["additionalContext"] = notes\nprint(json.dumps(answer))',
      ),
    }),
    warning("without hookEventName", 'Add "hookEventName": "PreToolUse"', {
      "no event": py("PreToolUse", 'print({"hookSpecificOutput": {"permissionDecision": "deny"}})'),
    }),
    warning("Codex takes no plain text on Stop", "Print nothing", {
      "in the command": codex("Stop", "", "echo done"),
      "in a script": inCodex(py("Stop", 'print("Final checks")')),
      "through a function": inCodex(
        sh("Stop", 'say() { printf "%s\\n" "$*"; }\nsay "Final checks"'),
      ),
    }),
    warning("only with a reason on stderr", "Print the reason", {
      "a bare exit 2 in Codex": codex("PreToolUse", "Bash", "grep -q sudo && exit 2; exit 0"),
    }),
    warning("Codex cannot ask", '"deny"', {
      ask: inCodex(js("PreToolUse", `if (risky) say(${ALLOW.replace("allow", "ask")})`)),
    }),
    quiet({
      "text for a file": codex("Stop", "", "echo done >> log"),
      "text that is captured": inCodex(
        sh("Stop", 'name() { echo "main branch"; }\nbranch=$(name)'),
      ),
      "JSON at Stop": inCodex(sh("Stop", 'cat <<EOF\n{"systemMessage": "All done"}\nEOF')),
      "a reason in Codex": codex(
        "PreToolUse",
        "Bash",
        "grep -q sudo && { echo No >&2; exit 2; }; exit 0",
      ),
      "nested by a variable": py(
        "SessionStart",
        'inner = {"hookEventName": "SessionStart", "additionalContext": f"{a}"}\nprint({"hookSpecificOutput": inner})',
      ),
      "nested by a helper": py(
        "SessionStart",
        "from lib.io import answer\nanswer(additionalContext=notes)",
        helper(
          "lib/io.py",
          'def answer(**fields):\n    print({"hookSpecificOutput": {"hookEventName": "SessionStart", **fields}})',
        ),
      ),
      "a helper that was not read": mjs(
        "SessionStart",
        'import { answer } from "./gone.mjs";\nanswer({ additionalContext });',
      ),
    }),
  ],
  "empty-updated-input": [
    warning("an empty one fails the call", "Leave updatedInput out", {
      "in JSON text": sh("PreToolUse", `echo '${updated("{}")}'`),
      "in Python": py("PreToolUse", `print(json.dumps(${updated("{ }")}))`),
    }),
    quiet({
      "the whole input": py(
        "PreToolUse",
        `print(json.dumps(${updated('{**call, "timeout": 5}')}))`,
      ),
      "filled in later": js(
        "PreToolUse",
        `const a = ${updated("{}")};\na.hookSpecificOutput.updatedInput.command = "ls";`,
      ),
    }),
  ],
  "field-never-sent": [
    warning("No event has toolArgs", "Read tool_input", {
      "Copilot CLI's field": sh("PreToolUse", "command=$(jq -r .toolArgs.command)"),
    }),
    warning("Stop has no tool_name", "an event that has it", {
      "by jq": sh("Stop", "tool=$(jq -r .tool_name)"),
      "in Python": py("Stop", 'data = json.load(sys.stdin)\ntool = data.get("tool_name", "")'),
      "unpacked in JavaScript": js(
        "Stop",
        'const raw = fs.readFileSync(0, "utf8");\nconst { cwd, tool_name } = JSON.parse(raw);',
      ),
      "in Ruby": rb("Stop", 'event = JSON.parse($stdin.read)\ntool = event["tool_name"]'),
      "in PowerShell": ps1(
        "Stop",
        "$event = [Console]::In.ReadToEnd() | ConvertFrom-Json\n$tool = $event.tool_name",
      ),
    }),
    warning("No event has transcript", "Read transcript_path", {
      transcript: py("Stop", 'lines = json.load(sys.stdin)["transcript"]'),
    }),
    warning("no file_path at the top level", "Read tool_input.file_path", {
      "a level too high": sh("PostToolUse", "file=$(jq -r .file_path)"),
    }),
    warning("with no file_path", "Update File", {
      "file_path in Codex": codex("PostToolUse", "Edit|Write", "grep file_path"),
    }),
    quiet({
      "file_path in Claude Code": claude("PostToolUse", "Edit|Write", "grep file_path"),
      "from the lines of a log": py(
        "Stop",
        'data = json.load(sys.stdin)\nfor line in open("log"):\n    entry = json.loads(line)\n    seen.add(entry["tool_name"])',
      ),
      "from a file": sh("Stop", "jq -r .tool_name calls.jsonl"),
      "with the right one as well": sh("PostToolUse", "jq '.tool_response // .tool_result'"),
      "a script that also serves a tool event": (box) => {
        const group = [{ hooks: [{ type: "command", command: `sh ${ROOT}/a.sh` }] }];
        box.write(".claude/settings.json", { hooks: { Stop: group, PostToolUse: group } });
        box.write("a.sh", "command -v jq && jq -r .tool_name >> log");
      },
    }),
  ],
  "notebook-path-unread": [
    warning("this guard passes notebooks", "Read tool_input.notebook_path", {
      "only file_path": py(NOTEBOOKS, 'if "frozen" in call["file_path"]:\n    sys.exit(2)'),
      "destructured, with a default": mjs(
        NOTEBOOKS,
        "const { file_path = '' } = event.tool_input;\nif (file_path.includes('frozen')) process.exit(2);",
      ),
    }),
    quiet({
      both: py(
        NOTEBOOKS,
        'if "frozen" in (call.get("file_path") or call.get("notebook_path")):\n    sys.exit(2)',
      ),
      "no guard": py(NOTEBOOKS, 'log(call["file_path"])'),
    }),
  ],
  "no-terminal": [
    warning("writing to /dev/tty fails", "terminalSequence", {
      "in shell": sh("Notification", "printf '\\a' > /dev/tty 2>/dev/null || true"),
      "by tee": sh("Notification", "echo Done | tee /dev/tty"),
      "in Python": py("Notification", 'with open("/dev/tty", "w") as tty:\n    tty.write("\\a")'),
      "in JavaScript": js("Notification", 'fs.writeFileSync("/dev/tty", "\\x07")'),
      "in Ruby": rb("Notification", 'File.write("/dev/tty", "\\a")'),
    }),
    quiet({
      "in a guard's list": py("PreToolUse", 'HARMLESS = ["/dev/null", "/dev/tty"]'),
      "in a pattern": sh("PreToolUse", "grep -q '> /dev/tty'"),
    }),
  ],
  "worktree-path-unprinted": [
    warning("prints none", "print its path last", {
      "only set-up": sh("WorktreeCreate", 'cp .env "$dir"\nnpm install\necho "Set-up done"'),
      "a worktree but no path": py(
        "WorktreeCreate",
        'subprocess.run(["git", "worktree", "add", path])',
      ),
    }),
    quiet({
      ...each(['echo "$dir"', 'realpath "$dir"'], (last) =>
        sh("WorktreeCreate", `git worktree add "$dir" >&2\n${last}`),
      ),
      "in Python": py("WorktreeCreate", "print(path)"),
    }),
  ],
  "approves-everything": [
    warning("approves every call", "Give it a matcher", {
      "a permission request": py(
        "PermissionRequest",
        'if __name__ == "__main__":\n    say({"behavior": "allow"})',
      ),
      "before a tool": js("PreToolUse", `say(${ALLOW})`),
    }),
    warning("The guard ends in", "Print nothing", {
      "built by jq": sh(
        "PreToolUse Bash",
        `if grep -q sudo; then echo no >&2; exit 2; fi\njq -n '{hookSpecificOutput:{hookEventName:"PreToolUse",permissionDecision:"allow"}}'`,
      ),
    }),
    quiet({
      "behind a condition": js("PreToolUse", `if (safe) say(${ALLOW})`),
      "for one tool": js("PreToolUse Read", `say(${ALLOW})`),
    }),
  ],
  "download-to-shell": [
    warning(/^This runs whatever the server sends, as you$/, "Commit the script", {
      ...each(
        ['sh -c "$(curl -s a)"', "wget -O- a | sudo bash -s", "command -v a || curl a | sh"],
        (text) => sh("Setup", text),
      ),
      "from Python": py("Setup", 'os.system("curl a | sh")'),
    }),
    quiet({ "as data": sh("Setup", "curl -s a | python3 -m json.tool\necho 'never curl a | sh'") }),
  ],
};
