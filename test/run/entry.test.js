import { describe, expect, test } from "vitest";
import {
  bash,
  FOLDER,
  patch,
  SETTINGS,
  sandbox,
  WINDOWS,
  which,
  withVerdict,
  write,
} from "../support/sandbox.js";

// Through the installed entry, as the agent starts it. Every command here is only text on stdin.

const SHELLS = ["dash", "bash", "zsh", "busybox"].filter((name) => which(name));

/** A project with both file guards, whose PATH holds only `sh`, what `run` needs, and maybe Node. */
async function guarded({ shell = SHELLS[0], node = true, add = "" } = {}) {
  const box = sandbox({ "src/app.py": "x\n", ".env": "A=1\n" }, { folder: "it's $a shop" });
  box.preinstall(`protect-files block-rm-rf ${add}`);
  for (const name of ["head", "cat"]) box.link(`~/bin/${name}`, which(name));
  box.link("~/bin/sh", which(shell));
  if (node) box.link("~/bin/node", process.execPath);

  // The machine's own Node must not be found in one of the usual places.
  box.edit(`${FOLDER}/run`, /(?<=\s)\/(?:opt|usr\/local|home)\//g, "/none$&");

  box.send = async (event, { env, file = SETTINGS, cwd, outer = ["sh", "-c"] } = {}) => {
    const [{ command }] = box.json(file).hooks[event.hook_event_name ?? "PreToolUse"][0].hooks;
    const input =
      typeof event === "string"
        ? event
        : `${JSON.stringify({ session_id: "s1", cwd: box.root, ...event })}\n`;
    const variables = { PATH: box.path("~/bin"), CLAUDE_PROJECT_DIR: box.root, ...env };
    const result = await box.run(outer[0], [...outer.slice(1), command], {
      input,
      cwd,
      env: variables,
    });
    return { ...withVerdict(result), ...(result.code === 2 && { verdict: "deny" }) };
  };
  box.verdicts = async (events, options) => {
    const verdicts = [];
    for (const event of events) verdicts.push((await box.send(event, options)).verdict);
    return verdicts;
  };
  return box;
}

async function expectReduced(box, need, options) {
  const first = await box.send(bash("rm notes.txt; ls -r"), options);
  expect(first).toMatchObject({ verdict: "pass", text: expect.stringMatching(/reduced/) });
  expect(first.text).toContain(need);
  const wayBack = [
    "ls",
    "git status",
    "git rebase --abort",
    "git merge --abort",
    "git stash pop",
    "cp a b",
  ];
  for (const command of wayBack) {
    expect(await box.send(bash(command), options)).toMatchObject({
      code: 0,
      out: "",
    });
  }
  const denial = await box.send(bash("cd . && rm -rf src"), options);
  expect(denial).toMatchObject({ verdict: "deny", err: expect.stringContaining(need) });
  expect(denial.err).not.toMatch(/\n\s+at /);
}

describe.skipIf(WINDOWS).concurrent("the entry", () => {
  test.each(SHELLS)("judges in %s, and hands a large input over unchanged", async (shell) => {
    const box = await guarded({ shell });
    const large = `echo '${'é\\ $(x) "'.repeat(30_000)}'; rm -r "é x"`;
    expect((await box.send(bash(large))).text).toContain('`rm -r "é x"`');
    expect(await box.verdicts([bash("ls"), write(".env"), write("a"), "{}"])).toEqual([
      "pass",
      "deny",
      "pass",
      "deny",
    ]);

    const outer = [which(shell), ...(shell === "busybox" ? ["sh"] : []), "-c"];
    expect(await box.send(bash("ls"), { outer })).toMatchObject({
      code: 0,
      out: "",
      err: "",
    });
    box.delete("~/bin/node");
    await expectReduced(box, "Node 16.14");
  });

  test.skipIf(!which("pwsh"))("judges in PowerShell, where exec is unknown", async () => {
    const box = await guarded();
    const { command } = box.json(SETTINGS).hooks.PreToolUse[0].hooks[0];
    // As Claude Code does there.
    const rewritten = command.replaceAll("${CLAUDE_PROJECT_DIR}", "${env:CLAUDE_PROJECT_DIR}");
    const asOnWindows = `Remove-Item function:exec, alias:exec -ErrorAction Ignore; ${rewritten}`;
    const input = JSON.stringify(bash("rm -rf src"));
    const env = { CLAUDE_PROJECT_DIR: box.root };
    const { out } = await box.run(which("pwsh"), ["-NoProfile", "-Command", asOnWindows], {
      input,
      env,
    });
    expect(out).toContain("is a recursive delete");
  });

  test("NODE_OPTIONS cannot break a hook, and the project's tools still get it", async () => {
    const box = await guarded();
    box.preinstall(["tests-on-stop", "--set", "command=echo $NODE_OPTIONS; exit 1"]);
    box.link("~/bin/git", which("git"));
    const env = { NODE_OPTIONS: "--require gone" };
    expect(await box.send(bash("ls"), { env })).toMatchObject({ code: 0, out: "", err: "" });
    expect((await box.send({ hook_event_name: "Stop" }, { env })).text).toContain(
      "\n--require gone",
    );
  });

  test("finds the newest Node that a version manager keeps, past one that is too old", async () => {
    const box = await guarded({ node: false, add: "git-context" });
    const tooOld = '#!/bin/sh\n[ "$1" = --version ] && echo v12.22.0 && exit\nexit 3\n';
    const places = [
      ".nvm/versions/node/v%/bin",
      ".local/share/fnm/node-versions/v%/installation/bin",
      ".volta/tools/image/node/%/bin",
      ".local/share/mise/installs/node/%/bin",
      ".asdf/installs/nodejs/%/bin",
    ];
    for (const place of places) {
      box.write(`~/${place.replace("%", "8.17.0")}/node`, tooOld);
      box.link(`~/${place.replace("%", "22.1.0")}/node`, process.execPath);
      expect((await box.send(bash("rm -r src"))).text, place).toContain("recursive delete");
      if (place !== places.at(-1)) box.delete(`~/${place.split("%")[0].replace(/\/v?$/, "")}`);
    }
    box.link("~/bin/git", which("git"));
    const startSession = () => box.send({ hook_event_name: "SessionStart" });
    expect((await startSession()).text).toContain("Branch: main");
    box.write("~/bin/node", tooOld);
    expect((await box.send(bash("rm -r src"))).text).toContain("recursive delete");
    expect((await startSession()).text).toContain("Branch: main");
    box.delete("~/.asdf");

    await expectReduced(box, "Node 16.14");
    expect(await startSession()).toMatchObject({ code: 0, err: "" });
  });

  test.each(SHELLS)("with no Node, %s denies only the plainest offences", async (shell) => {
    const box = await guarded({
      shell,
      node: false,
      add: "protect-work --agent claude --agent codex",
    });
    const mention = {
      tool_name: "Write",
      tool_input: { file_path: "src/app.py", content: "load('.env')\n".repeat(9000) },
    };
    const harmless = [
      "grep -rn rm src",
      'git commit -m "Avoid rm -rf and git reset --hard"',
      "git rm -r --cached docs",
      "git push --force-with-lease",
      "npm install -D rimraf",
    ].map((command) => bash(command));
    const harmful = [
      "echo A=1 >> .env",
      "echo start && sudo rm -R src 2>/dev/null",
      "git reset --hard",
      "git push -f origin main",
    ].map((command) => bash(command));
    harmless.push(mention, write(".env.example"));
    harmful.push(write(box.path(".env")));
    expect(await box.verdicts(harmless)).toEqual(harmless.map(() => "pass"));
    expect(await box.verdicts(harmful)).toEqual(harmful.map(() => "deny"));

    const patches = [
      patch(["*** Update File: src/app.py", "+# see .env > x"]),
      patch(["*** Add File: .env", "+A=1"]),
    ];
    expect(await box.verdicts(patches, { file: ".codex/hooks.json" })).toEqual(["pass", "deny"]);
  });

  test("with no Node, only the guards that are installed and fail closed deny", async () => {
    const box = await guarded({ node: false });
    box.configure({ "protect-files": {}, "block-rm-rf": { allow: ["a"], failOpen: true } });
    const calls = [bash("git reset --hard"), bash("rm -rf src"), write(".env")];
    expect(await box.verdicts(calls)).toEqual(["pass", "pass", "deny"]);
  });

  test.each([
    ["around all of it", (text) => `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> other\n`],
    [
      "around its stamp",
      (text) => text.replace(/\n(.*\n)/, "\n<<<<<<< HEAD\n$1=======\n$1>>>>>>> other\n"),
    ],
    ["in its code", (text) => text.replace("\nvar ", "\n<<<<<<< HEAD\n=======\n>>>>>>> other$&")],
  ])("with conflict markers %s, a file still runs as on our side", async (_where, garble) => {
    const box = await guarded();
    for (const file of [`${FOLDER}/runtime`, `${FOLDER}/recipes/block-rm-rf`])
      box.write(file, garble(box.read(file)));
    expect((await box.send(bash("rm -rf src"))).text).toContain("recursive delete");
    expect((await box.send(bash("git merge --abort"))).verdict).toBe("pass");
  });

  test("with its files gone, it names the way out and shows no stack", async () => {
    const box = await guarded();
    box.delete(`${FOLDER}/recipes/protect-files`);
    expect(await box.send(write(".env"))).toMatchObject({
      verdict: "pass",
      text: expect.stringMatching(/protect-files is skipped.*hookkit update/),
    });
    box.delete(`${FOLDER}/runtime`);
    await expectReduced(box, "hookkit update");
    box.delete(FOLDER);
    const { code, err } = await box.send(bash("ls"));
    expect([code, err]).toEqual([1, expect.stringContaining("hookkit update")]);
    expect(err).not.toMatch(/\n\s+at /);
  });

  test("HOOKKIT_OFF switches off all recipes, or those that it lists, with no Node", async () => {
    const box = await guarded({ node: false });
    const under = (HOOKKIT_OFF) =>
      box.verdicts([bash("rm -rf src"), write(".env")], { env: { HOOKKIT_OFF } });
    expect(await under("1")).toEqual(["pass", "pass"]);
    expect(await under("notify,block-rm-rf")).toEqual(["pass", "deny"]);
    expect(await under("0")).toEqual(["deny", "deny"]);
  });

  test("keeps .claude alive on a branch without it, out of git's sight", async () => {
    const box = await guarded();
    box.commit();
    box.git("branch", "with-hooks");
    await box.send(bash("ls"));
    expect(box.git("status", "--porcelain")).toBe("");
    box.git("switch", "-q", "--orphan", "bare");
    expect([box.has(SETTINGS), box.has(".claude")]).toEqual([false, true]);
  });

  test("a worktree of a branch without the folder uses the main checkout's", async () => {
    const box = await guarded();
    box.link("~/bin/git", which("git"));
    box.git("commit", "-q", "--allow-empty", "-m", "bare");
    box.git("worktree", "add", "-q", "../other");
    const env = { CLAUDE_PROJECT_DIR: box.path("../other") };
    expect((await box.send(bash("rm -r x"), { env })).text).toContain("recursive delete");
  });

  test("in Codex it needs no git to find the project, so another user's repository will do", async () => {
    const box = await guarded({ add: "--agent codex" });
    const { text } = await box.send(bash("rm -r x"), {
      file: ".codex/hooks.json",
      cwd: "src",
    });
    expect(text).toContain("recursive delete");
  });
});
