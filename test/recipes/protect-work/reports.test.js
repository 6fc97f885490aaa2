import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { bash, WINDOWS } from "../../support/sandbox.js";
import { projectIn } from "./scratch.js";

// Kinds of loss from public bug reports. A command that is run names only its own scratch folder.

/** A project with this work in it from before the session. */
async function projectWith(script) {
  const box = await projectIn("clean");
  expect(box.sh(`set -e\n${script}`)).toMatchObject({ status: 0 });
  box.ask = (command, tool_name = "Bash") =>
    box.judge("protect-work", { ...bash(command), tool_name, session_id: "later" });
  return box;
}

const SUBMODULE = `git init -q -b main ../lib; (cd ../lib; put a; git add -A; git commit -qm a)
  git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm lib`;
const RESOLVED = `git switch -q spike; put src/app.js theirs; git commit -qam a; git switch -q main
  put src/app.js ours; git commit -qam b; git merge -q spike || put src/app.js WORK-a; git add src`;
const NOT_UTF8 = `put "docs/caf$(printf '\\351')" WORK-a; put 'docs/a\\b' WORK-b`;

describe.skipIf(WINDOWS)("protect-work", () => {
  test.each([
    ["truncate -s 150M a.pt; put b.pt", "rm $(ls -t *.pt | head -1)"],
    ["mkdir x; (cd x; seq 1500 | xargs touch)", "git ls-files -o | xargs rm"],
    ["truncate -s 150M big.bin", 'rm "$FILE"'],
    ["put tidy.sh 'rm -rf docs'; put docs/new.md", "bash tidy.sh"],
    ["put tidy.sh 'rm -rf $1'; put docs/new.md", "./tidy.sh docs"],
    ["put tidy.ps1 'Remove-Item -Recurse docs'; put docs/new.md", "pwsh -File tidy.ps1"],
    ["put $TMPDIR/t.sh 'git clean -fd'; put docs/new.md", '. "$TMPDIR/t.sh"'],
    ["put docs/new.md", "cat > t.sh <<'E'\nrm -rf docs\nE\nsh t.sh"],
    ["put docs/new.md", "git-clean -fd"],
    ["put src/venv/manager.py", "rm -rf src"],
    ["put dist/fork/a; cd dist/fork; git init -q; git add a; git commit -qm a", "rm -rf dist"],
    [NOT_UTF8, "rm -rf docs"],
    [NOT_UTF8, "git clean -fd"],
    ["put docs/guide.md x; git config core.ignorecase true; cp -al docs Docs", "rm -rf Docs"],
  ])("after %s, it denies %s", async (before, command) => {
    expect((await (await projectWith(before)).ask(command)).verdict).toBe("deny");
  });

  test.each([
    String.raw`cmd /c "rd /s /q \"node_modules\""`,
    String.raw`powershell -Command "Remove-Item -Recurse \"dist\""`,
    "$home = 'dist'; Remove-Item -Recurse $home",
    "$global:HOME = 'dist'; Remove-Item -Recurse $HOME",
    "$env:HOME = 'dist'; Remove-Item -Recurse $home",
  ])("in PowerShell it denies %s", async (command) => {
    const box = await projectWith("put ~/letter.txt");
    expect((await box.ask(command, "PowerShell")).verdict).toBe("deny");
  });

  test.each([
    ["truncate -s 150M big.bin; put a.txt", "rm $(ls -t *.txt | head -1)"],
    ["mkdir data; truncate -s 150M data/big", "git ls-files -o --exclude-standard | xargs rm"],
    ["truncate -s 150M big.bin", 'rm -f "$NAME.tmp"'],
    ["put tidy.sh 'rm -rf docs'; git add .; git commit -qm t; put docs/new.md", "sh tidy.sh"],
    ["put tidy.sh 'rm -rf docs'; put docs/new.md", "cat tidy.sh"],
    ["echo 'rm -rf .git' > t.sh", 'cat t.sh | sh check.sh; sh check.sh "$(cat t.sh)"'],
    ["put venv/pyvenv.cfg; put venv/lib/a.py", "rm -rf venv"],
    ["git clone -q ../remote.git dist/clone", "rm -rf dist"],
  ])("after %s, it passes %s", async (before, command) => {
    expect((await (await projectWith(before)).ask(command)).verdict).toBe("pass");
  });

  test.each([
    ["put ~/docs/a.md WORK-a", "grep -l WORK ~/docs/* | xargs rm"],
    ["put ~/docs/a.md WORK-a", 'for f in $(grep -l WORK ~/docs/* | cut -d: -f1); do rm "$f"; done'],
    ["put ~/a.md WORK-a; echo ~/a.md > list", "xargs rm < list"],
    ["put a.jpg WORK-a; put b.jpg WORK-b", 'for f in *.jpg; do mv "$f" "photo$n.jpg"; done'],
    ["put a.db WORK-a; echo '*.db' >> .gitignore", 'cp README.md "$(ls -t *.db | head -1)"'],
    ["put a.db WORK-a; echo '*.db' >> .gitignore", 'f=$(ls *.db); echo > "$f"'],
    ["put a.db WORK-a; echo '*.db' >> .gitignore", ': > "$(ls *.db)"'],
    [
      "put m/a.db WORK-a; echo '*.db' >> .gitignore",
      'cd m && cp ../README.md "$(ls -t | head -1)"',
    ],
    ...["cat t.sh | bash", 'sh -c "$(cat t.sh)"', 'eval "$(cat t.sh)"', "bash <(cat t.sh)"].map(
      (command) => ["put ~/a.md WORK-a; echo 'rm ~/a.md' > t.sh", command],
    ),
    ["put dist/deploy.sh WORK-a", "rm dist/deploy.sh"],
    [RESOLVED, "git checkout -m src/app.js"],
    [RESOLVED, "git restore --conflict=diff3 src/app.js"],
    ["put docs/.env WORK-a; git status", "git sparse-checkout set src"],
    [NOT_UTF8, String.raw`rm docs/caf* 'docs/a\b'`],
    ["put notes.md WORK-a", "zsh -c 'echo >! notes.md'"],
    ["put notes.md WORK-a", "zsh -c 'echo >!notes.md'"],
  ])("after %s, undo brings back what %s destroys", async (before, command) => {
    const box = await projectWith(before);
    const had = box.marks();
    expect((await box.ask(command)).verdict).toBe("pass");
    box.sh(command.replace(/^zsh.*/, "echo > notes.md"));
    expect(box.marks()).not.toEqual(had);
    box.undo();
    expect(box.marks()).toEqual(had);
  });

  test.each([
    [
      `${SUBMODULE}; cd lib; git checkout -q --detach; git commit -qm b --allow-empty`,
      "git submodule update",
    ],
    [
      "git switch -q spike; git commit -qm b --allow-empty; git switch -q main",
      "git refs delete refs/heads/spike",
    ],
    ["put README.md x; git config core.ignorecase true; ln README.md readme.md", "rm readme.md"],
  ])("after %s, it saves before %s", async (before, command) => {
    expect((await (await projectWith(before)).ask(command)).text).toContain("protect-work saved");
  });

  test("versions of a dump do not push out a deleted file, in this project or another", async () => {
    const box = await projectWith("put thesis.md WORK-a; put dump.sql");
    await box.ask("rm thesis.md");
    box.sh("rm thesis.md");
    for (let round = 0; round < 12; round += 1) {
      await box.ask("pg_dump app > dump.sql");
      // The record says how much room a save takes, so no 95 MB need be written.
      const record = `${box.saves()[0].folder}/save.json`;
      fs.writeFileSync(record, JSON.stringify({ ...box.json(record), bytes: 95 * 2 ** 20 }));
    }
    expect(box.saves().length).toBeLessThan(13);
    box.undo();
    expect(box.marks()).toEqual(["WORK-a"]);
  });
});
