import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import {
  bash,
  FOLDER,
  patch,
  SETTINGS,
  sandbox,
  WINDOWS,
  withVerdict,
  write,
} from "../support/sandbox.js";
import { SHELLS } from "./batch.js";

// Through the installed entry, as the agent starts it. Every command here is only text on stdin.

const which = (name) =>
  spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout.trim();
const HAS_HOMEBREW = ["/opt/homebrew", "/usr/local/opt", "/home/linuxbrew"].some(fs.existsSync);

/** A project with both file guards, whose PATH holds only `sh`, what the front needs, and maybe Node. */
async function guarded({ shell = "dash", node = true, add = "" } = {}) {
  const box = sandbox({ "src/app.py": "x\n", ".env": "A=1\n" }, { folder: "it's $a shop" });
  box.preinstall(`protect-files block-rm-rf ${add}`);
  for (const name of ["dd", "cat", "mkdir"]) box.link(`~/bin/${name}`, which(name));
  box.link("~/bin/sh", which(shell));
  if (node) box.link("~/bin/node", process.execPath);

  box.send = async (recipe, event, { env, file = SETTINGS, cwd, outer = ["sh", "-c"] } = {}) => {
    const handlers = Object.values(box.json(file).hooks).flatMap((groups) =>
      groups.flatMap((group) => group.hooks),
    );
    const { command } = handlers.find((handler) => handler.command.includes(recipe));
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
  box.verdicts = async (recipe, events, options) => {
    const verdicts = [];
    for (const event of events) verdicts.push((await box.send(recipe, event, options)).verdict);
    return verdicts;
  };
  return box;
}

async function expectReduced(box, need, options) {
  const first = await box.send("block-rm-rf", bash("rm notes.txt; ls -r"), options);
  expect(first).toMatchObject({ verdict: "pass", err: "", text: expect.stringMatching(/reduced/) });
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
    expect(await box.send("block-rm-rf", bash(command), options)).toMatchObject({
      code: 0,
      out: "",
      err: "",
    });
  }
  const denial = await box.send("block-rm-rf", bash("cd . && rm -rf src"), options);
  expect(denial).toMatchObject({ verdict: "deny", err: expect.stringContaining(need) });
  expect(denial.err.trim()).not.toContain("\n");
}

describe.skipIf(WINDOWS).concurrent("the entry", () => {
  test.each(Object.keys(SHELLS))(
    "judges in %s, and hands a large input over unchanged",
    async (shell) => {
      const box = await guarded({ shell });
      const large = `echo '${'é\\ $(x) "'.repeat(30_000)}'; rm -r "é x"`;
      expect((await box.send("block-rm-rf", bash(large))).text).toContain('`rm -r "é x"`');
      expect(
        await box.verdicts("protect-files", [bash("ls"), write(".env"), write("a"), "{}"]),
      ).toEqual(["pass", "deny", "pass", "deny"]);

      const outer = [which(shell), ...(shell === "busybox" ? ["sh"] : []), "-c"];
      expect(await box.send("block-rm-rf", bash("ls"), { outer })).toMatchObject({
        code: 0,
        out: "",
        err: "",
      });
      box.delete("~/bin/node");
      if (!HAS_HOMEBREW) await expectReduced(box, "Node 16.14");
    },
  );

  test.skipIf(!which("pwsh"))("judges in PowerShell, where exec is unknown", async () => {
    const box = await guarded();
    const { command } = box.json(SETTINGS).hooks.PreToolUse[1].hooks[0];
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

  test("starts no Node for a harmless command, unless the script is of another build", async () => {
    const box = await guarded({ node: false });
    box.write(
      "~/bin/node",
      '#!/bin/sh\necho "[$NODE_OPTIONS$NODE_EXTRA_CA_CERTS]" >> "$HOME/starts"\n',
    );
    const env = { NODE_OPTIONS: "--require gone", NODE_EXTRA_CA_CERTS: "/certs.pem" };
    await box.send("block-rm-rf", bash("git status | head"), { env });
    expect(box.has("~/starts")).toBe(false);
    box.edit(`${FOLDER}/block-rm-rf`, /sha256:\w/, "sha256:-");
    await box.send("block-rm-rf", bash("git status | head"), { env });
    expect(box.read("~/starts")).toBe("[]\n");
  });

  test("a recipe that is no guard keeps NODE_OPTIONS, unless Node cannot start with it", async () => {
    const box = await guarded({ add: "git-context" });
    box.link("~/bin/git", which("git"));
    box.write("mark.cjs", 'require("fs").writeFileSync("loaded", process.argv[1] ?? "");');
    for (const NODE_OPTIONS of ["--require gone", "--no-such-flag", "--require ./mark.cjs"]) {
      const start = { hook_event_name: "SessionStart" };
      expect(await box.send("git-context", start, { env: { NODE_OPTIONS } })).toMatchObject({
        err: "",
        text: expect.stringContaining("Branch: main"),
      });
    }
    expect(box.read("loaded")).toContain("git-context");
  });

  test("finds the newest Node that a version manager keeps, past one that is too old", async () => {
    const box = await guarded({ node: false, add: "git-context" });
    const tooOld =
      '#!/bin/sh\n[ "$1" = --version ] && echo v12.22.0 && exit\necho SyntaxError >&2; exit 1\n';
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
      expect((await box.send("block-rm-rf", bash("rm -r src"))).text, place).toContain(
        "recursive delete",
      );
      if (place !== places.at(-1)) box.delete(`~/${place.split("%")[0].replace(/\/v?$/, "")}`);
    }
    box.link("~/bin/git", which("git"));
    const startSession = () => box.send("git-context", { hook_event_name: "SessionStart" });
    expect((await startSession()).text).toContain("Branch: main");
    box.write("~/bin/node", tooOld);
    expect((await box.send("block-rm-rf", bash("rm -r src"))).text).toContain("recursive delete");
    expect((await startSession()).text).toContain("Branch: main");
    box.delete("~/.asdf");
    if (HAS_HOMEBREW) return;
    await expectReduced(box, "Node 16.14");
    expect(await startSession()).toMatchObject({
      code: 0,
      err: "",
      text: expect.stringContaining("git-context cannot run: it needs Node 16.14"),
    });
  });

  test.skipIf(HAS_HOMEBREW)(
    "with no Node, protect-files goes by the names of files and not their text",
    async () => {
      const box = await guarded({ node: false, add: "--agent claude --agent codex" });
      const mention = {
        tool_name: "Write",
        tool_input: { file_path: "src/app.py", content: "load('.env')\n".repeat(9000) },
      };
      expect((await box.send("protect-files", bash("ls"))).text).toContain("reduced");
      const harmless = [
        mention,
        write(".env.example"),
        bash("cat .env 2>&1"),
        bash("source .env && make > log"),
      ];
      const harmful = [
        write(box.path(".env")),
        write("yarn.lock"),
        bash("echo A=1 >> .env"),
        bash("rm -rf .git"),
      ];
      expect(await box.verdicts("protect-files", harmless)).toEqual(Array(4).fill("pass"));
      expect(await box.verdicts("protect-files", harmful)).toEqual(Array(4).fill("deny"));

      const patches = [
        patch(["*** Update File: src/app.py", "+# see .env > x"]),
        patch(["*** Add File: .env", "+A=1"]),
      ];
      expect(await box.verdicts("protect-files", patches, { file: ".codex/hooks.json" })).toEqual([
        "pass",
        "deny",
      ]);
    },
  );

  test.each([
    ["around all of it", (text) => `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> other\n`],
    [
      "around its stamp",
      (text) => text.replace(/\n(.*\n)/, "\n<<<<<<< HEAD\n$1=======\n$1>>>>>>> other\n"),
    ],
    [
      "in its code",
      (text) => text.replace("runHook(", "<<<<<<< HEAD\n=======\n>>>>>>> other\nrunHook("),
    ],
  ])("a script with conflict markers %s locks nobody out", async (_where, garble) => {
    const box = await guarded();
    box.write(`${FOLDER}/block-rm-rf`, garble(box.read(`${FOLDER}/block-rm-rf`)));
    await expectReduced(box, "hookkit update");
    box.write(`${FOLDER}/hookkit.json`, {
      "protect-files": {},
      "block-rm-rf": { allow: ["{a,b}"], failOpen: true },
    });
    expect((await box.send("block-rm-rf", bash("rm -rf src"))).verdict).toBe("pass");
  });

  test("with its files gone, it names the way out and shows no stack", async () => {
    const box = await guarded();
    box.delete(`${FOLDER}/block-rm-rf`);
    await expectReduced(box, "hookkit update");
    box.delete(FOLDER);
    const { code, err } = await box.send("block-rm-rf", bash("ls"));
    expect([code, err]).toEqual([1, expect.stringContaining("hookkit update")]);
    expect(err).not.toMatch(/\n\s+at /);
  });

  test("HOOKKIT_OFF switches off all recipes, or those that it lists, with no Node", async () => {
    const box = await guarded({ node: false });
    const harm = bash("rm -rf .git");
    const under = async (HOOKKIT_OFF) => [
      (await box.send("block-rm-rf", harm, { env: { HOOKKIT_OFF } })).verdict,
      (await box.send("protect-files", harm, { env: { HOOKKIT_OFF } })).verdict,
    ];
    expect(await under("1")).toEqual(["pass", "pass"]);
    expect(await under("notify,block-rm-rf")).toEqual(["pass", "deny"]);
    expect(await under("0")).toEqual(["deny", "deny"]);
  });

  test("keeps .claude alive on a branch without it, out of git's sight", async () => {
    const box = await guarded();
    box.commit();
    box.git("branch", "with-hooks");
    await box.send("block-rm-rf", bash("ls"));
    expect(box.git("status", "--porcelain")).toBe("");
    box.git("switch", "-q", "--orphan", "bare");
    expect([box.has(SETTINGS), box.has(".claude")]).toEqual([false, true]);
  });

  test("in Codex it needs no git to find the project, so another user's repository will do", async () => {
    const box = await guarded({ add: "--agent codex" });
    const { text } = await box.send("block-rm-rf", bash("rm -r x"), {
      file: ".codex/hooks.json",
      cwd: "src",
    });
    expect(text).toContain("recursive delete");
  });
});
