import { describe, expect, test } from "vitest";
import { AGENTS } from "../../src/agents/index.ts";
import { overlapsIn } from "../../src/doctor/overlaps/index.ts";
import { readSubject } from "../../src/doctor/subject.ts";
import { hooks, SETTINGS, sandbox, WINDOWS } from "../support/sandbox.js";

// Every hook here is only read.

const EDIT = ["PreToolUse", "Edit|Write"];
const SHELL = ["PreToolUse", "Bash"];
const EDITED = ["PostToolUse", "Edit|Write"];
const STOP = ["Stop"];
const START = ["SessionStart"];

const pathGuard = (patterns) => `#!/bin/bash
file=$(jq -r '.tool_input.file_path // ""')
case "$file" in
  ${patterns}) echo "Do not touch $file" >&2; exit 2 ;;
esac`;
const pythonGuard = (list) =>
  `python3 -c "import json,sys; p=json.load(sys.stdin)['tool_input'].get('file_path',''); sys.exit(2 if any(x in p for x in [${list}]) else 0)"`;
const commandGuard = (pattern) => `#!/bin/sh
line=$(jq -r .tool_input.command)
if printf %s "$line" | grep -qE '${pattern}'; then
  echo "That command is not allowed" >&2
  exit 2
fi`;
const nodeGuard = `#!/usr/bin/env node
const { command } = JSON.parse(require("fs").readFileSync(0, "utf8")).tool_input;
if (/\\brm\\s+-(rf|fr)/.test(command)) process.exit(2);`;
const tests = (line) =>
  `#!/bin/bash\nif ! out=$(${line} 2>&1); then echo "$out" | tail >&2; exit 2; fi`;

async function overlapOf([event, matcher], code) {
  const isScript = code.startsWith("#!");
  const command = isScript ? '"$CLAUDE_PROJECT_DIR"/hook' : code;
  const files = { [SETTINGS]: hooks(event, matcher, command), ...(isScript && { hook: code }) };
  const { root, home } = sandbox(files, { git: false });
  const workspace = { cwd: root, project: root, home, env: {} };
  const [overlap] = overlapsIn(await readSubject(workspace, { agents: AGENTS }));
  return overlap;
}

describe.skipIf(WINDOWS)("a hook from a guide", () => {
  test.each([
    ["protect-files", EDIT, pathGuard("*/.env|*/.env.*")],
    ["protect-files protect+=*.env", EDIT, pathGuard("*.env|*.env.*|*/.git/*|*package-lock.json")],
    [
      "protect-files protect+=*.env protect+=.envrc protect+=.env[-_]*",
      EDIT,
      pythonGuard("'.env', '.git/', 'yarn.lock'"),
    ],
    [
      "protect-files protect+=*.env protect-secrets",
      ["PreToolUse", "Read|Edit"],
      pathGuard("*.env"),
    ],
    ["block-rm-rf", SHELL, commandGuard("rm\\s+-[a-z]*(rf|fr)")],
    ["block-rm-rf", SHELL, nodeGuard],
    [
      "block-rm-rf",
      SHELL,
      `jq -r .tool_input.command | grep -q "rm -rf" && echo "Blocked" >&2 && exit 2 || exit 0`,
    ],
    ["format", EDITED, "jq -r .tool_input.file_path | xargs -r npx --yes prettier -w"],
    [
      "format",
      EDITED,
      `f=$(jq -r .tool_input.file_path); [[ $f == *.py ]] && uv run ruff format "$f"`,
    ],
    ["format", EDITED, "gofmt -w ."],
    ["log-bash", ["PostToolUse", "Bash"], "jq -r .tool_input.command >> ~/commands.txt"],
    ["log-bash before=true", SHELL, "jq -r '.tool_input.command' | tee -a ~/commands.txt"],
    ["tests-on-stop", STOP, tests("pnpm run test")],
    ["tests-on-stop command=pytest -q tests/unit", STOP, tests("pytest -q tests/unit")],
    ["git-context", START, "git status -sb && git log --oneline | head -3"],
    ["notify", ["Notification"], `notify-send Agent "$(jq -r .message)"`],
    ["notify onStop=true", STOP, `osascript -e 'display notification "Done"'`],
  ])("is replaced by %s: %#", async (expected, moment, code) => {
    const { replacements, doesMore } = await overlapOf(moment, code);
    expect(replacements.flatMap(({ recipe, set }) => [recipe, ...set]).join(" ")).toBe(expected);
    expect(doesMore).toBe(false);
  });

  test.each([
    ["a path of its own", EDIT, pathGuard("*.env|*/migrations/*")],
    ["a name of its own", EDIT, pythonGuard("'.env', 'prod.yml'")],
    ["a command of its own", SHELL, commandGuard("rm -rf|git push --force|terraform destroy")],
    ["a linter", EDITED, "npx prettier -w . && npx eslint --fix ."],
    ["another program", EDITED, "gofmt -w . && ./missing.sh"],
    ["a type check", STOP, tests("npx tsc && npm test")],
    ["a file for the agent", START, "git status; cat TODO.md"],
    ["a variable for the tests", STOP, tests("DATABASE_URL=postgres:///app_test npm test")],
    ["an exported variable", STOP, "export CI=1; pytest"],
    ["a folder for the tests", STOP, tests("cd web && npm test")],
    ["a second suite", STOP, tests("npm test && npm run e2e")],
    ["two test commands", STOP, tests("npm test && pytest")],
    ["flags for the test script", STOP, tests("npm test -- --coverage")],
    ["a condition", STOP, "git diff --name-only | grep -q .swift && npm test"],
    ["tests after a subagent", ["SubagentStop"], tests("npm test")],
    ["a guard on package.json", EDIT, pathGuard("*.env|*package.json")],
    ["a guard on reading credentials", ["PreToolUse", "Read"], pathGuard("*.env|*credentials*")],
    ["a guard on reading lock files", ["PreToolUse", "Read|Edit"], pathGuard("*.env|*yarn.lock")],
    ["a style for Prettier", EDITED, "npx prettier --no-semi -w ."],
    ["a style for Black", EDITED, "black -l 120 ."],
    ["a folder that it skips", EDITED, "case $(jq -r .cwd) in *vendor/*) ;; *) gofmt -w . ;; esac"],
    ["a log", ["Notification"], "notify-send Hi; echo hi >> ~/notified"],
    ["a notice after a subagent", ["SubagentStop"], "notify-send Done"],
    ["notes for the agent", START, "git status; echo 'Always use pnpm here, and never npm'"],
    ["a message to a phone", ["Notification"], "notify-send Hi; curl -d hi ntfy.example/me"],
  ])("with %s does more, and stays", async (_name, moment, code) => {
    expect(await overlapOf(moment, code)).toMatchObject({ doesMore: true });
  });

  test.each([
    ["a clean-up", ["SessionEnd"], "rm -rf .cache"],
    ["a guard on other commands", SHELL, commandGuard("git push")],
    ["a script that loads .env", EDIT, "#!/bin/sh\n. ./.env\necho ready"],
    ["a linter", EDITED, "npx eslint --fix ."],
    ["a formatter in a comment", EDITED, "#!/bin/sh\n# like prettier\necho done"],
  ])("is not seen in %s", async (_name, moment, code) => {
    expect(await overlapOf(moment, code)).toBeUndefined();
  });
});
