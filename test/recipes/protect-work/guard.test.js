import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { bash, sandbox, WINDOWS } from "../../support/sandbox.js";
import { gitData, projectIn } from "./scratch.js";

const START = { hook_event_name: "SessionStart", source: "startup" };

/** From a session whose start is not on record, to which every file is older. */
function askLater(box, command) {
  return box.judge("protect-work", { ...bash(command), session_id: "later" });
}

/** `deny`, `save` with a line for the user, or `silent`. */
async function answersOf(box, ...commands) {
  const answers = [];
  for (const command of commands) {
    const { verdict, text } = await box.ask(command);
    answers.push(verdict === "pass" ? (text ? "save" : "silent") : verdict);
  }
  return answers;
}

describe.skipIf(WINDOWS)("protect-work", () => {
  test("a denial names up to five files, and the safe way", async () => {
    const box = await projectIn("clean");
    box.sh("for n in 1 2 3 4 5 6 7; do put src/$n.js; done");
    expect((await askLater(box, "git clean -fd")).text).toBe(
      "protect-work: `git clean -fd` would destroy work that exists nowhere else: src/1.js, src/2.js, " +
        "src/3.js, src/4.js, src/5.js and 2 others. No part of the command ran. " +
        "Commit it or run `git stash -u` first, or ask the user. The user can allow this call.",
    );
    expect(box.saves()).toEqual([]);
  });

  test("a denial does not advise a stash when git ignores some of the work", async () => {
    const box = await projectIn("clean");
    box.sh("put src/new.js; put mine.db; echo mine.db >> .git/info/exclude");
    const { text } = await askLater(box, "git clean -fdx");
    expect(text).toContain("would not keep all of these files");
    expect(text).not.toContain("git stash -u");
  });

  test("what loses nothing passes with no word and no save", async () => {
    const box = await projectIn("modified");
    const commands = [
      "rm -rf node_modules dist .venv target src/old nowhere",
      'rm -rf "$TMPDIR/repro" /tmp/build-$$',
      "find . -name '*.pyc' -delete",
      't=$(mktemp); sort README.md > "$t"; rm -f "$t"',
      "git stash && git reset --hard",
      "git branch -D spike",
      "git push --force-with-lease origin spike",
      "git push origin --delete spike",
      "git push --force --dry-run",
      "echo more >> src/app.js",
      "git reset --hard no-such-commit",
    ];
    expect(await answersOf(box, ...commands)).toEqual(commands.map(() => "silent"));
    expect(box.saves()).toEqual([]);
  });

  test("the user hears of a delete, but not of an overwrite, and both are in the log", async () => {
    const box = await projectIn("modified");
    expect((await box.ask("echo x > src/app.js")).text).toBeUndefined();
    const { text } = await box.ask("rm src/app.js");
    const [{ id, folder }, overwrite] = box.saves();
    expect(text).toMatch(/^protect-work saved 1 file. To restore, run: .*cli undo /);
    expect(text).toContain(`undo ${id} (the copy is in ${folder})`);
    expect(box.read(`${folder}/files/src/app.js`)).toBe("WORK-edit\n");
    const { entries } = JSON.parse((await box.must("log --json")).out);
    expect(entries).toMatchObject([id, overwrite.id].map((id) => ({ id, verdict: "save" })));
  });

  test("a sweep saves the files of this session, if its start is on record", async () => {
    const box = await projectIn("own");
    await box.judge("protect-work", { ...START, source: "compact" });
    expect(await answersOf(box, "git clean -fd")).toEqual(["save"]);
    expect((await askLater(box, "git clean -fd")).verdict).toBe("deny");
  });

  test("ignored files are work, unless they are generated or disposable", async () => {
    const box = await projectIn("ignored");
    box.sh(`printf '%s\\n' 'out/*' env '*.log' >> .git/info/exclude
      put out/a.js; put env/pyvenv.cfg; put env/lib.py; put logs/a.log; put bin/.env; put build/plan.md`);
    const ask = (...folders) =>
      Promise.all(folders.map(async (one) => (await askLater(box, `rm -rf ${one}`)).verdict));
    expect(await ask("out", "env", "logs")).toEqual(["pass", "pass", "pass"]);
    expect(await ask("data", "bin", "build")).toEqual(["deny", "deny", "deny"]);
    box.options({ disposable: ["/data/", "build"] });
    expect(await ask("data", "bin", "build")).toEqual(["pass", "deny", "pass"]);
  });

  test("another repository may go once all in it is pushed, or if it is temporary", async () => {
    const box = await projectIn("clean");
    box.sh(`git clone -q ../remote.git ~/copy; git init -q "$TMPDIR/toy"; put "$TMPDIR/toy/a"`);
    const inTemp = ['rm -rf "$TMPDIR/toy"', 'git -C "$TMPDIR/toy" clean -fd'];
    expect(await answersOf(box, "rm -rf ~/copy", ...inTemp)).toEqual([
      "silent",
      "silent",
      "silent",
    ]);
    const fromThere = { ...bash('rm -rf "$PWD"'), cwd: `${box.temp}/toy` };
    expect((await box.judge("protect-work", fromThere)).verdict).toBe("pass");
    box.sh("git -C ~/copy commit -q --allow-empty -m mine");
    expect(await answersOf(box, "rm -rf ~/copy", "rm -rf ~/copy/.git")).toEqual(["deny", "deny"]);
  });

  test("outside git, a named file is saved and a recursive delete is denied", async () => {
    const box = sandbox({ "src/a.js": "a", "node_modules/b.js": "b" }, { git: false });
    const ask = (command) => box.judge("protect-work", bash(command));
    const answers = await answersOf({ ask }, "rm src/a.js", "rm -r src", "rm -r node_modules");
    expect(answers).toEqual(["save", "deny", "silent"]);
  });

  test("the default branch is the remote's own", async () => {
    const box = await projectIn("clean");
    box.sh("git push -q origin spike; git remote set-head origin spike");
    const leases = ["spike", "main"].map((name) => `git push --force-with-lease origin ${name}`);
    expect(await answersOf(box, ...leases)).toEqual(["deny", "silent"]);
  });

  test("over 1,000 files or 100 MB to save is denied", async () => {
    const box = await projectIn("clean");
    for (let n = 0; n < 1001; n += 1) box.write(`many/${n}`, "x");
    box.write("big.bin", "");
    fs.truncateSync(box.path("big.bin"), 101 * 2 ** 20);
    expect((await box.ask("rm many/*")).text).toContain("too much to save (over 1,000 files)");
    expect((await box.ask("rm big.bin")).text).toContain("(over 100 MB): big.bin");
    expect(box.saves()).toEqual([]);
  });

  test("it denies when git does not answer in time, or a copy cannot be saved", async () => {
    const box = await projectIn("modified");
    box.write("~/bin/git", "#!/bin/sh\nexec sleep 30\n");
    const slow = { env: { PATH: `${box.home}/bin:${box.env.PATH}` }, elapsed: () => 7000 };
    expect(await box.ask("git reset --hard", slow)).toMatchObject({
      verdict: "deny",
      text: expect.stringMatching(/did not answer in time|ran out of time/),
    });
    const noRoom = { env: { XDG_STATE_HOME: box.path("README.md") } };
    expect((await box.ask("rm src/app.js", noRoom)).verdict).toBe("deny");
    expect((await box.ask('echo x > "$LOG"', noRoom)).verdict).toBe("pass");
  });

  test("it saves before it asks, and never in a trial", async () => {
    const box = await projectIn("modified");
    box.options({ ask: true });
    await box.ask("git reset --hard; rm src/app.js", { env: { HOOKKIT_TRIAL: "1" } });
    expect(box.saves()).toEqual([]);
    const { verdict, answer } = await box.ask("git reset --hard");
    expect([verdict, answer.systemMessage]).toEqual([
      "ask",
      expect.stringContaining("saved 2 files"),
    ]);
  });

  test("it changes nothing in .git, and runs none of the repository's programs", async () => {
    const box = await projectIn("submodule");
    box.write("~/spy", '#!/bin/sh\necho "$0 $*" >> "$HOME/ran"\ncat\n');
    box.sh(`for folder in . src/lib; do (cd $folder
        data=$(git rev-parse --git-dir); mkdir -p $data/info $data/hooks
        echo '* filter=spy diff=spy' > $data/info/attributes; cp ~/spy $data/hooks/post-index-change
        for key in core.fsmonitor filter.spy.clean filter.spy.process diff.spy.textconv diff.external
        do git config $key ~/spy; done
        git config filter.spy.required true; git config core.untrackedCache true
      ) done
      touch -t 200101010000 README.md src/app.js; put docs/guide.md 'TEXT of docs/guide.md'`);
    const before = gitData(box);
    const answers = await answersOf(
      box,
      "git reset --hard --recurse-submodules HEAD~1",
      "git clean -ffdx; git submodule foreach git clean -fd",
      "rm -rf src",
      "git checkout -- README.md",
    );
    expect(answers).toEqual(["deny", "deny", "deny", "silent"]);
    expect([box.has("~/ran"), gitData(box)]).toEqual([false, before]);
  });
});
