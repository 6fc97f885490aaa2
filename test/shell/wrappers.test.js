import { describe, expect, test } from "vitest";
import { interpreted } from "../../src/shell/index.ts";
import { analysed, changesTable } from "./start.js";

const DELETES = "delete src (all)";

describe("what a wrapper runs is followed", () => {
  const wrappers = [
    "rtk",
    "rtk proxy",
    "rtk -v err",
    "arch -arm64e",
    "arch -arch x86_64",
    "xcrun --sdk macosx",
    "script -q /dev/null",
    "genv -a name A=1",
    "env --argv0 name",
    "gtimeout --sig KILL 5",
    "stdbuf --output L",
    "sudo --close-from 3",
    "flock --wait 3 lock",
    "taskset -c 0",
    "mise x --",
    "mise exec node@22",
    "mise exec node@22 python@3.13 --",
    "direnv exec .",
    "aws-vault exec dev --",
    "op run --env-file=x --",
    "asdf exec",
    "rustup run nightly",
    "uv run --with-requirements r.txt",
    "bun run",
  ];
  const takingText = [
    "$SHELL -c",
    `"\${SHELL}" -lc`,
    `\${SHELL:-/bin/sh} -c`,
    "mise exec -c",
    "mise x node@22 go@1 --command",
    "script /dev/null -qec",
    "su - dev -c",
    "nix-shell -p git --run",
    "rtk test",
    "tmux new-session -d -s work",
  ];
  changesTable([
    ...wrappers.flatMap((wrapper) => [
      [`${wrapper} rm -rf src`, DELETES],
      [`${wrapper} echo rm -rf src`],
    ]),
    ...takingText.flatMap((wrapper) => [
      [`${wrapper} 'rm -rf src'`, DELETES],
      [`${wrapper} 'echo "rm -rf src"'`],
    ]),
    ["echo src | gxargs --process-slot-var S rm -rf", "delete … (all)", DELETES],
    ["rtk git clean -fd", "delete /app (some)"],
    ["rtk git clean -nd"],
    ["git -c clean.requireForce=no clean -d", "delete /app (some)"],
    ["git -c clean.requireForce=true clean -d"],
    ["mise install rm -rf src"],
  ]);
});

describe("text that a program hands to a shell", () => {
  changesTable([
    [`awk 'BEGIN { system("rm -rf src") }'`, DELETES],
    [`awk '{ system("rm -rf " $1) }' list`, "delete … (all)"],
    [`gawk '{ c = sprintf("rm -rf %s", $1); system(c) }'`, "delete … (all)"],
    [`awk -v c='rm -rf src' 'BEGIN { system(c) }'`, DELETES],
    ["git fetch --upload-pack='rm -rf src' .", DELETES],
    [`awk 'BEGIN { "rm -rf src" | getline }'`, DELETES],
    [`awk 'BEGIN { print "rm -rf src" | "sh" }'`, DELETES],
    [`awk '{ print "rm -rf src" }' | sh`, DELETES],
    [`awk '{ print > ".env" }' a`, "write .env"],
    [`awk '{ print "rm -rf " $1 }' list`],
    [`awk '/system("rm -rf src")/ { print }' a`],
    [`awk '{ print "system(\\"rm -rf src\\")" }' a`],
    [`awk '$1 > ".env" { print $2 }' a`],
    ["GIT_SSH_COMMAND='rm -rf src' git fetch", DELETES],
    ["GIT_SSH_COMMAND='rm -rf src' ls"],
    ["export GIT_EDITOR='rm -rf src'; git commit", DELETES],
    ["git -c core.pager='rm -rf src' log", DELETES],
    ["git -c 'alias.x=!rm -rf' x src", DELETES],
    ["git rebase -x 'rm -rf src' main", DELETES],
    ["git bisect run rm -rf src", DELETES],
    ["git submodule foreach --recursive 'rm -rf src'", DELETES],
    ["git commit -m 'rm -rf src'"],
    ["tar -xf a --checkpoint-action=exec='rm -rf src'", DELETES],
    ["ssh -o ProxyCommand='rm -rf src' host", DELETES],
    ["sed '1e rm -rf src' a", DELETES],
    ["sqlite3 db '.shell rm -rf src'", DELETES],
  ]);

  test("a git in git's editor does not start itself forever", () => {
    expect(analysed("GIT_EDITOR='git log' git commit").gaveUp).toEqual([]);
  });
});

describe("the file that an interpreter reads", () => {
  test.each([
    ["bun run hook.ts", "hook.ts"],
    ["bun --cwd . run --silent ./a/hook.mjs x", "./a/hook.mjs"],
    ["deno run --allow-read hook.ts", "hook.ts"],
    ["pwsh -NoProfile -ExecutionPolicy Bypass -File x.ps1 -c", "x.ps1"],
    ["powershell -nop x.ps1", "x.ps1"],
  ])("%s", (command, file) => {
    const { runs } = analysed(command);
    expect(runs.map(({ name, argv }) => interpreted(name, argv.slice(1)).file)).toEqual([file]);
  });
});
