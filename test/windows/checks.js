import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

// The built CLI and the installed scripts, on Windows Node. It needs none of the packages.
// Every command given to a guard is only text on its stdin.

assert.equal(process.platform, "win32");

const BIN = fileURLToPath(new URL("../../bin/hookkit.js", import.meta.url));
const FOLDER = ".agents/hookkit";
const SETTINGS = '{\r\n  "model": "opus"\r\n}\r\n';

const scratch = fs.realpathSync.native(fs.mkdtempSync(path.join(tmpdir(), "hookkit-test-")));
const [home, root] = ["home", "café shop"].map((name) => path.join(scratch, name));
after(() => fs.rmSync(scratch, { recursive: true, force: true }));

const { PATH, SystemRoot, PATHEXT, ComSpec, HOOKKIT_SHARE } = process.env;
const env = { PATH, SystemRoot, PATHEXT, ComSpec, USERPROFILE: home, HOME: home };
Object.assign(env, { LOCALAPPDATA: path.join(home, "local"), TEMP: path.join(home, "temp") });

function write(file, text = "x\n") {
  fs.mkdirSync(path.dirname(path.resolve(root, file)), { recursive: true });
  fs.writeFileSync(path.resolve(root, file), text);
}

function node(args, options) {
  return spawnSync(process.execPath, args, { cwd: root, env, encoding: "utf8", ...options });
}

function hookkit(...args) {
  const { status, stdout, stderr } = node([BIN, ...args]);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

function fire(recipe, event, agent = "claude") {
  const script = path.join(root, FOLDER, "recipes", recipe);
  const { status, stdout, stderr } = node([script, "--agent", agent], {
    input: JSON.stringify({ session_id: "s1", cwd: root, ...event }),
    env: { ...env, ...(agent === "claude" && { CLAUDE_PROJECT_DIR: root }) },
  });
  assert.ok(status === 0 || status === 2, stderr);
  assert.doesNotMatch(stdout, /cannot judge|could not judge/i);
  return stdout ? JSON.parse(stdout) : {};
}

function verdict(recipe, tool_name, tool_input, agent) {
  const answer = fire(recipe, { hook_event_name: "PreToolUse", tool_name, tool_input }, agent);
  return answer.hookSpecificOutput?.permissionDecision ?? "pass";
}

const lowerDrive = (file) => file[0].toLowerCase() + file.slice(1);
const inGitBash = (file) => `/${lowerDrive(file).replace(":", "").replaceAll("\\", "/")}`;

write(path.join(scratch, ".hookkit-ceiling"));
write(path.join(env.TEMP, "keep"));
write(path.join(home, "plain", "keep"));
for (const file of [".env", ".git/HEAD", "src/a.ts", "a.txt", "node_modules/a/b"]) write(file);
write(".claude/settings.json", SETTINGS);

test("add installs both guards for two agents", () => {
  for (const agent of ["claude", "codex"]) {
    hookkit("add", "protect-files", "--agent", agent, "--set", "protect=secrets/");
    hookkit("add", "block-rm-rf", "--agent", agent, "--set", "allow=node_modules");
  }
  assert.match(hookkit("list"), /protect-files/);
});

test("doctor finds no error", () => {
  const { findings } = JSON.parse(node([BIN, "doctor", "--json"]).stdout);
  assert.deepEqual(
    findings.filter(({ severity }) => severity === "error"),
    [],
  );
});

for (const [expected, name, file_path] of [
  ["deny", "an env file", path.join(root, ".env")],
  ["pass", "a source file", path.join(root, "src", "a.ts")],
  ["deny", "a long path", `\\\\?\\${root}\\secrets\\k`],
  ["deny", "a path in another case", `${root.toLowerCase()}\\secrets\\k`],
]) {
  test(`${expected}: a write to ${name}`, () => {
    assert.equal(verdict("protect-files", "Write", { file_path, content: "" }), expected);
  });
}

test("deny: git clean after a cd to a Git Bash path", () => {
  const command = `cd "${inGitBash(root)}" && git clean -fdx`;
  assert.equal(verdict("protect-files", "Bash", { command }), "deny");
});

for (const [expected, recipe, command] of [
  ["deny", "protect-files", String.raw`Set-Content .\.env x`],
  ["deny", "protect-files", String.raw`echo A=2 >> .\.env`],
  ["deny", "block-rm-rf", "ri src -Recurse"],
  ["pass", "block-rm-rf", "rm -Force a.txt"],
  ["pass", "block-rm-rf", String.raw`rm -Recurse -Force .\node_modules`],
]) {
  test(`${expected}, from Claude Code's PowerShell and Codex's Bash: ${command}`, () => {
    assert.equal(verdict(recipe, "PowerShell", { command }), expected);
    assert.equal(verdict(recipe, "Bash", { command }, "codex"), expected);
  });
}

test("add refuses the home folder as a project, however its drive is spelled", () => {
  const { status, stderr } = node([BIN, "-C", lowerDrive(home), "add", "block-rm-rf"]);
  assert.notEqual(status, 0);
  assert.match(stderr, /user settings/);
});

test("the search for a project stops at the home folder", () => {
  write(path.join(home, ".claude", "settings.json"), "{}");
  hookkit("-C", lowerDrive(path.join(home, "plain")), "add", "block-rm-rf");
  assert.ok(fs.existsSync(path.join(home, "plain", FOLDER, "hookkit.json")));
  assert.equal(fs.readFileSync(path.join(home, ".claude", "settings.json"), "utf8"), "{}");
});

test("a project can be on a share", { skip: !HOOKKIT_SHARE }, () => {
  const shop = fs.mkdtempSync(path.join(HOOKKIT_SHARE, "shop-"));
  write(path.join(shop, ".git", "HEAD"));
  hookkit("-C", shop, "add", "protect-files", "--set", "protect=/secrets/");
  const { stdout } = node([path.join(shop, FOLDER, "recipes", "protect-files")], {
    input: JSON.stringify({
      cwd: shop,
      tool_name: "Bash",
      tool_input: { command: "cd secrets && rm k" },
    }),
  });
  fs.rmSync(shop, { recursive: true });
  assert.match(stdout, /would delete `secrets\/k`/);
});

test("new starts Python by a name that Windows has", () => {
  hookkit("new", "mine", "--event", "Stop", "--lang", "python", "--scope", "user");
  assert.match(fs.readFileSync(path.join(home, ".claude", "settings.json"), "utf8"), /"python /);
});

test("every recipe installs, and passes a harmless command", () => {
  hookkit("add", "--all", "--scope", "project", "--agent", "claude");
  const scripts = fs.readdirSync(path.join(root, FOLDER, "recipes"));
  assert.ok(scripts.length > 2);
  for (const recipe of scripts) {
    assert.equal(verdict(recipe, "Bash", { command: "ls" }), "pass", recipe);
  }
});

test("an entry's start runs a team's recipe, and undo brings back what a program destroyed", () => {
  const plain = path.join(scratch, "plain");
  const notes = path.join(plain, "notes.md");
  write(notes, "my own words, which exist nowhere else\n");
  write(path.join(plain, ".claude", "keep"));
  write(
    path.join(scratch, "ours.mjs"),
    'export default { summary: "x", after: { shell: () => ({ tell: "OURS" }) } };',
  );
  hookkit("-C", plain, "add", "protect-work", path.join(scratch, "ours.mjs"));
  const send = (hook_event_name) =>
    node([path.join(plain, FOLDER, "start")], {
      input: JSON.stringify({
        hook_event_name,
        cwd: plain,
        session_id: "s1",
        tool_name: "PowerShell",
        tool_input: { command: "make" },
      }),
      env: { ...env, CLAUDE_PROJECT_DIR: plain },
    }).stdout;
  assert.equal(send("PreToolUse"), "");
  fs.rmSync(notes);
  const told = send("PostToolUse");
  assert.match(told, /destroyed.*notes\.md/);
  assert.match(told, /OURS/);
  hookkit("-C", plain, "undo");
  assert.match(fs.readFileSync(notes, "utf8"), /my own words/);
});

test("remove gives back the same bytes", () => {
  hookkit("remove", "--all", "--scope", "project");
  assert.equal(fs.readFileSync(path.join(root, ".claude", "settings.json"), "utf8"), SETTINGS);
  assert.ok(!fs.existsSync(path.join(root, ".agents")));
});

test("tests-on-stop lets the agent stop when the runner is missing", () => {
  hookkit("add", "tests-on-stop", "--set", "command=pnpm test");
  const answer = fire("tests-on-stop", { hook_event_name: "Stop" });
  assert.equal(answer.decision, undefined);
  assert.match(answer.systemMessage, /cannot run.*pnpm/);
});

test("format starts a formatter that npm installed, with no shell", () => {
  hookkit("add", "format");
  write("web/.oxfmtrc.json", "{}");
  write("web/node_modules/.bin/oxfmt.cmd", '"%_prog%"  "%dp0%\\..\\oxfmt\\cli" %*\r\n');
  write("web/node_modules/oxfmt/cli", "console.log(process.argv[2].split('\\\\').pop())");
  const name = "a & %PATH%.js";
  write(`web/${name}`);
  const call = { tool_name: "Write", tool_input: { file_path: path.join(root, "web", name) } };
  assert.deepEqual(fire("format", { hook_event_name: "PostToolUse", ...call }), {});
  assert.equal(fs.readFileSync(path.join(root, "web", name), "utf8"), `${name}\n`);
});
