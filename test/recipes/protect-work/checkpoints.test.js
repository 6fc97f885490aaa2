import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { pruneStore } from "../../../src/saves/prune.ts";
import { bash, WINDOWS } from "../../support/sandbox.js";
import { gitData } from "./scratch.js";
import { projectAfter, startSession } from "./session.js";

const STATE = "~/.local/state/hookkit";
const copiesIn = (box) =>
  fs.readdirSync(box.path(`${STATE}/copies`)).map((name) => `${STATE}/copies/${name}`);
const versionsOf = async (box, path) =>
  JSON.parse((await box.hookkit(`undo --list ${path} --json`)).out || "{}").versions ?? [];

async function started(script, options) {
  const box = projectAfter(script, options);
  return [box, await startSession(box)];
}

describe.skipIf(WINDOWS)("checkpoints", () => {
  test("tell the model and the user in one line, and touch nothing of git's", async () => {
    const [box, session] = await started(
      "put notes.md WORK-notes; git config core.fsmonitor 'touch ran'",
    );
    const data = gitData(box);
    const { answer } = await session.opaque("rm notes.md");
    const line = /^protect-work: `make` destroyed uncommitted work: notes\.md\. .*cli undo \w{8}$/;
    expect([answer.systemMessage, answer.hookSpecificOutput.additionalContext]).toEqual([
      expect.stringMatching(line),
      expect.stringMatching(line),
    ]);
    expect([gitData(box), box.has("ran")]).toEqual([data, false]);
    const [{ folder }] = JSON.parse((await box.must("undo --list --json")).out).saves;
    expect(box.read(`${folder}/files/notes.md`)).toContain("WORK-notes");
  });

  test("copy only what has changed, and nothing for a call that only reads", async () => {
    const [box, session] = await started("put a.md WORK-one; put b.md WORK-two");
    box.sh("add a.md WORK-more");
    await session.bash("git status; grep -r x src | head");
    expect(copiesIn(box)).toHaveLength(2);
    await session.opaque("true");
    expect(copiesIn(box)).toHaveLength(3);
  });

  test("say once what they leave out, and keep it if it is precious", async () => {
    const script = "mkdir data; truncate -s 11M data/big.bin; put dist/keep.json WORK-keep";
    const [box, session] = await started(script);
    expect(session.greeting).toMatch(/leave out .* data\/.*precious/);
    expect((await startSession(box, "s2")).greeting).toBeUndefined();

    const [other, second] = await started(script, {
      options: { precious: ["data/", "dist/keep.json"] },
    });
    expect(second.greeting).toBeUndefined();
    await second.opaque("rm -r data dist");
    await other.must("undo");
    expect(["data/big.bin", "dist/keep.json", "dist/out.js"].map(other.has)).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("take the smallest 500 from an ignored folder", async () => {
    const [box] = await started("mkdir data; for n in $(seq 520); do seq $n > data/$n; done");
    const paths = (await versionsOf(box, "data")).map(({ path }) => path);
    expect([paths.length, paths.includes(box.path("data/500"))]).toEqual([500, true]);
  });

  test("never walk the home folder", async () => {
    const box = projectAfter("put ~/notes.md WORK-notes");
    const event = { hook_event_name: "SessionStart", cwd: box.home };
    const { text } = await box.judge("protect-work", event, {
      env: { CLAUDE_PROJECT_DIR: box.home },
    });
    expect([text, box.has(`${STATE}/copies`)]).toEqual([
      expect.stringContaining("home folder"),
      false,
    ]);
  });

  test("that fail deny nothing, and say so once", async () => {
    const box = projectAfter("put notes.md WORK-notes");
    box.write(`${STATE}/copies`, "");
    const ask = () => box.judge("protect-work", bash("make"));
    expect(await ask()).toMatchObject({
      verdict: "pass",
      text: expect.stringContaining("no checkpoint"),
    });
    expect((await ask()).out).toBe("");
  });

  test("notice a loss at the next call when a call's end never came", async () => {
    const [box, session] = await started("put notes.md WORK-notes");
    await session.begin("Bash", { command: "make" });
    box.delete("notes.md");
    await session.opaque("true");
    expect(session.heard).toHaveLength(1);
  });

  test("of two sessions, tell the one whose call did it", async () => {
    const [box, first] = await started("put notes.md WORK-notes");
    const second = await startSession(box, "s2");
    await second.play({ write: "probe.js", content: "scratch words\n" });
    const endOfLongCall = await first.begin("Bash", { command: "make test" });
    await second.bash("rm probe.js");
    await second.opaque("rm notes.md");
    await endOfLongCall();
    expect([first.heard.length, second.heard.length]).toEqual([0, 1]);
  });

  test("keep what a person saves during a long call, and say nothing of it", async () => {
    const [box, session] = await started("put notes.md WORK-notes");
    await session.opaque(
      "add src/app.js WORK-saved; cp notes.md n.tmp; add n.tmp WORK-more; mv n.tmp notes.md",
    );
    expect(session.heard).toEqual([]);
    await session.opaque("git checkout -q src");
    await box.must("undo");
    expect(box.marks()).toEqual(["WORK-more", "WORK-notes", "WORK-saved"]);
  });

  test("thin out the versions of a large file first", async () => {
    const [box, session] = await started("put notes.md WORK-notes; truncate -s 9M dev.db");
    for (let n = 0; n < 8; n += 1)
      await session.opaque("echo row >> dev.db; echo line >> notes.md");
    pruneStore(box);
    expect([
      (await versionsOf(box, "dev.db")).length,
      (await versionsOf(box, "notes.md")).length,
    ]).toEqual([6, 9]);
  });
});

describe.skipIf(WINDOWS)("undo", () => {
  test("puts a file beside later work, out of git's sight, unless it is given the id", async () => {
    const [box, session] = await started("put .env WORK-env; echo .env > .gitignore; save");
    const [id] = /\w{8}$/.exec((await session.opaque("rm .env")).answer.systemMessage);
    box.write(".env", "LATER-env\n");
    expect((await box.must("undo")).out).toContain("as .env.restored");
    expect([box.read(".env"), box.git("status", "--porcelain")]).toEqual(["LATER-env\n", ""]);
    expect((await box.must(`undo ${id}`)).out).toContain("What this overwrote is saved");
    expect(box.read(".env")).toBe(box.read(".env.restored"));
  });

  test("takes the latest loss, and no older one", async () => {
    const [box, session] = await started("add src/app.js WORK-edit; put notes.md WORK-notes");
    await session.bash("git checkout -- src/app.js");
    box.sh("add src/app.js LATER-edit");
    await session.bash("echo oops > notes.md");
    await box.must("undo");
    expect(box.marks()).toEqual(["LATER-edit", "WORK-notes"]);
  });

  test("with a path takes back one version, lists them, and forgets them", async () => {
    const [box, session] = await started("put notes.md WORK-notes");
    const first = box.read("notes.md");
    await session.opaque("sed -i 1d notes.md");
    expect(session.heard).toEqual([]);
    expect((await box.must("undo --list ../notes.md", { cwd: "src" })).out).toMatch(
      /as it is now\n.*\nnotes.md/,
    );
    await box.must("undo notes.md");
    expect(box.read("notes.md")).toBe(first);
    await box.must("undo notes.md --forget");
    expect(box.sh("grep -rl notesLimit ../home").stdout).toBe("");
    await expect(box.must("undo src/app.js")).rejects.toThrow("git has what was committed");
  });

  test("restores into a project that has been renamed, with a private folder's mode", async () => {
    const [box, session] = await started("put keys/a.md WORK-key; chmod 700 keys");
    await session.opaque("rm -r keys");
    box.sh("mv ../app ../shop");
    await box.must("undo", { cwd: "../shop" });
    expect([
      fs.statSync(box.path("../shop/keys")).mode & 0o777,
      box.has("../shop/keys/a.md"),
      box.has("."),
    ]).toEqual([0o700, true, false]);
  });

  test("restores a removed worktree's file into this checkout", async () => {
    const box = projectAfter("git worktree add -q ../wt; put ../wt/notes.md WORK-notes");
    await box.judge("protect-work", { ...bash("rm notes.md"), cwd: box.path("../wt") });
    box.sh("git worktree remove --force ../wt");
    await box.must("undo");
    expect([box.has("notes.md"), box.has("../wt")]).toEqual([true, false]);
  });

  test("refuses to write through a folder that has become a link", async () => {
    const [box, session] = await started("put drafts/a.md WORK-draft");
    await session.opaque("rm -r drafts; ln -s docs drafts");
    expect(await box.hookkit("undo")).toMatchObject({
      code: 1,
      err: expect.stringContaining("is now a link"),
    });
    expect(box.has("docs/a.md")).toBe(false);
  });

  test("puts a database beside one whose journal is in use", async () => {
    const [box, session] = await started("put dev.db WORK-rows");
    await session.opaque("echo empty > dev.db; echo frames > dev.db-wal");
    await box.must("undo");
    expect([box.read("dev.db"), box.has("dev.db.restored")]).toEqual(["empty\n", true]);
  });

  test("puts a file beside one that has taken the place of its folder", async () => {
    const [box, session] = await started("put config/.env WORK-key");
    await session.opaque("rm -r config; echo a=1 > config");
    await box.must("undo");
    expect(box.read("config.restored/.env")).toContain("WORK-key");
    expect(box.sh("git status --porcelain").stdout).toBe("?? config\n");
  });

  test("keeps a journal away from another database", async () => {
    const [box, session] = await started("put dev.db WORK-rows; put dev.db-journal WORK-pages");
    await session.bash("rm dev.db dev.db-journal");
    box.write("dev.db", "later\n");
    await box.must("undo");
    expect(["dev.db-journal", "dev.db.restored-journal"].map(box.has)).toEqual([false, true]);
  });

  test("says what Git LFS no longer has", async () => {
    const pointer = `echo oid sha256:${"ab".repeat(32)} > art.psd`;
    const [box, session] = await started(
      `mkdir .git/lfs; git switch -qc art; ${pointer}; save; git switch -q main`,
    );
    await session.bash("git branch -D art");
    expect((await box.hookkit("undo")).err).toContain("Git LFS no longer has art.psd");
  });

  test("opens a save of format 2", async () => {
    const box = projectAfter();
    const item = { kind: "file", path: box.path("notes.md"), copy: "files/notes.md" };
    const record = {
      time: new Date().toISOString(),
      project: box.root,
      command: "rm notes.md",
      kind: "discard",
      bytes: 11,
      items: [item],
    };
    box.write(`${STATE}/saves/0a1b2c3d/save.json`, record);
    box.write(`${STATE}/saves/0a1b2c3d/files/notes.md`, "WORK-notes\n");
    pruneStore(box);
    await box.must("undo");
    expect(box.read("notes.md")).toBe("WORK-notes\n");
  });
});

describe.skipIf(WINDOWS)("no needless denial", () => {
  test("git checkout . passes over the session's own edits, until the person has added to them", async () => {
    const [box, session] = await started();
    await session.play({ edit: "src/app.js", old: "one", new: "uno" });
    const verdict = async () => (await box.judge("protect-work", bash("git checkout ."))).verdict;
    expect(await verdict()).toBe("pass");
    await session.play({ prompt: "Go on" });
    box.sh("add src/app.js WORK-human");
    expect(await verdict()).toBe("deny");
  });

  test.each([
    [
      "rm -rf ~/.cache/uv ~/Library/Caches/Yarn ~/.npm/_cacache ~/.bun/install/cache",
      "for d in .cache/uv Library/Caches/Yarn .npm/_cacache .bun/install/cache; do put ~/$d/a; done",
    ],
    ["rm -rf logs/*", "echo logs >> .gitignore; save; put logs/a.txt; put logs/old/b.json"],
    ["rm -rf node_modules dist", "", "none"],
    [
      "git worktree remove --force ../wt",
      "put .env; git worktree add -q ../wt; cp .env ../wt; put .env.local; ln -s ../app/.env.local ../wt/.env.local",
    ],
  ])("%s passes in silence", async (command, script, base) => {
    const [, session] = await started(script, { base });
    await session.bash(command);
    expect(session.heard).toEqual([]);
  });

  test("an ignored folder that the session's calls made may go, however many files it has", async () => {
    const [, session] = await started("echo _bundles >> .gitignore; save");
    await session.opaque("mkdir _bundles; for n in $(seq 1100); do echo $n > _bundles/$n; done");
    await session.bash("rm -rf _bundles");
    expect(session.heard).toEqual([]);
  });

  test("a git that fails is named as the cause", async () => {
    const box = projectAfter();
    box.write(
      "~/bin/git",
      "#!/bin/sh\necho 'You have not agreed to the Xcode license' >&2; exit 69\n",
    );
    const env = { PATH: `${box.path("~/bin")}:${box.env.PATH}` };
    for (const command of ["rm -rf src", "git reset --hard"]) {
      expect((await box.judge("protect-work", bash(command), { env })).text).toMatch(
        /git cannot read.*Xcode/,
      );
    }
    expect((await box.judge("protect-work", bash("rm -rf node_modules"), { env })).verdict).toBe(
      "pass",
    );
  });
});

describe.skipIf(WINDOWS)("work that is still somewhere", () => {
  test.each([
    [
      "git switch -qc t; add src/app.js WORK-t; save; git switch -q main; git merge --squash t; save squash",
      "git branch -D t",
    ],
    [
      "add src/app.js WORK-a; save a; add src/app.js WORK-b; save b",
      "git reset --soft HEAD~2 && git commit -qm both",
    ],
    ["add src/app.js WORK-a; git stash -q", "git stash apply", "git stash drop"],
    [
      "put n.js WORK-a; add n.js WORK-b; add n.js WORK-c",
      "tail -n 6 n.js > m.js && sed -i.bak 4,9d n.js && rm n.js.bak",
    ],
    [
      "sed s/1/3000/ src/calm.js > x; mv x src/calm.js",
      "sed s/3000/8080/ src/calm.js > x; mv x src/calm.js",
    ],
    [
      `printf 'lib\\napp\\n' >> .gitignore; echo 'rm -r lib app' > clean.sh; save; put lib/a.js; put lib/a.d.ts; cp "$(command -v sleep)" app`,
      "sh clean.sh",
    ],
    ["", "sed -i.bak s/one/uno/ src/app.js", "rm src/app.js.bak"],
    ["put n.js WORK-a", "cp n.js n.js.orig", "echo more >> n.js", "rm n.js.orig"],
  ])("needs no word: %s, %s", async (script, ...commands) => {
    const [, session] = await started(script);
    for (const command of commands) await session.bash(command);
    expect(session.heard).toEqual([]);
  });

  test("is lost to an MCP tool that gets something into its file", async () => {
    const [, session] = await started("put spec.md WORK-a");
    await session.play({
      mcp: "mcp__drive__get_file",
      input: { to: "spec.md" },
      does: "echo x > spec.md",
    });
    expect(session.heard[0].systemMessage).toContain("spec.md");
  });

  test("is lost with the backup that has become its only copy", async () => {
    const [box, session] = await started("put n.js WORK-a");
    await session.bash("cp n.js n.js.bak");
    await session.opaque("echo other > n.js");
    expect((await session.opaque("rm n.js.bak")).text).toContain("n.js.bak");
    await box.must("undo");
    expect(box.marks()).toEqual(["WORK-a"]);
  });
});

describe.skipIf(WINDOWS)("other worktrees and sessions", () => {
  test.each([
    ["data/wt", (session) => session.opaque("git worktree remove --force data/wt")],
    ["../wt", (session) => session.bash("cd ../wt && sh reset.sh")],
  ])("work in the worktree %s comes back", async (tree, destroy) => {
    const [box, session] = await started(
      `echo 'git checkout .' > reset.sh; save; git worktree add -q ${tree}; add ${tree}/src/app.js WORK-a`,
    );
    expect((await destroy(session)).text).toContain("destroyed");
    await box.must("undo");
    expect(box.read(`${tree}/src/app.js`)).toContain("WORK-a");
  });

  test("what another session edits during a call is not this one's to discard", async () => {
    const [box, session] = await started();
    const other = await startSession(box, "s2");
    const end = await session.begin("Bash", { command: "make" });
    await other.play({ edit: "src/app.js", old: "one", new: "uno" });
    await end();
    await session.bash("git reset --hard");
    expect(session.denied).toBe(true);
  });
});
