import fs from "node:fs";
import { expect, test } from "vitest";
import { allow } from "../../src/cli/commands/allow.ts";
import { log } from "../../src/cli/commands/log.ts";
import { appendToLog } from "../../src/run/state/log.ts";
import { bash, CONFIG, configWith, sandbox, withRecipe, write } from "../support/sandbox.js";
import { later, MINUTE, printed, printedJson, STATE, workspaceOf } from "./support.js";

const DAY = 24 * 60 * MINUTE;
const SECRET = "s3cr3tValue0123456789";

const entriesOf = async (box, flags) =>
  (await printedJson(() => log(workspaceOf(box), { json: true, ...flags }))).entries;
const filesOf = (box) =>
  fs.readdirSync(box.path(`${STATE}/log`)).map((name) => `${STATE}/log/${name}`);

test("has denials, questions, permissions and failures, newest first, and no pass", async () => {
  const box = sandbox({
    [CONFIG]: configWith({ "protect-files": { ask: true }, "log-bash": { file: "." } }),
  });
  await box.judge("block-rm-rf", bash("rm -rf src"), { agent: "codex" });
  await printed(() => allow(workspaceOf(box), undefined, {}));
  await box.judge("block-rm-rf", bash("rm -rf src"));
  await box.judge("block-rm-rf", bash("ls"));
  await box.judge("protect-files", write(".env"));
  await box.judge("log-bash", bash("ls", "PostToolUse"));
  await box.judge("block-rm-rf", "{");

  const entries = await entriesOf(box);
  expect(
    entries.map((entry) => [entry.verdict, entry.recipe, entry.command ?? entry.path]),
  ).toEqual([
    ["deny", "block-rm-rf", undefined],
    ["failure", "log-bash", "ls"],
    ["ask", "protect-files", box.path(".env")],
    ["allow", "block-rm-rf", "rm -rf src"],
    ["allow", "block-rm-rf", "rm -rf src"],
    ["deny", "block-rm-rf", "rm -rf src"],
  ]);
  expect(entries.at(-1)).toEqual({
    id: expect.stringMatching(/^[\da-f]{8}$/),
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    agent: "codex",
    recipe: "block-rm-rf",
    verdict: "deny",
    command: "rm -rf src",
    reason: expect.stringMatching(/^`rm -rf src` is a recursive delete/),
    project: box.root,
    cwd: box.root,
    session: "s1",
  });
});

test("--all adds the other projects, and --since leaves out what is older", async () => {
  const box = sandbox({ "../other/.git/HEAD": "" });
  await box.judge("block-rm-rf", bash("rm -rf a"));
  later(90 * MINUTE);
  await box.judge("block-rm-rf", { ...bash("rm -rf b"), cwd: box.path("../other") });
  const commands = async (flags) => (await entriesOf(box, flags)).map(({ command }) => command);
  expect(await commands()).toEqual(["rm -rf a"]);
  expect(await commands({ all: true })).toEqual(["rm -rf b", "rm -rf a"]);
  expect(await commands({ all: true, since: "1h" })).toEqual(["rm -rf b"]);
});

test.each([
  `API_TOKEN=${SECRET} rm -rf src`,
  `rm -rf src --password ${SECRET}`,
  // The reason quotes only the start of the command, which lacks the `@` that marks a password.
  `rm -rf ${"a".repeat(60)} https://user:${SECRET}${"z".repeat(30)}@example.com/`,
  `rm -rf ${"a ".repeat(1985)}https://user:${SECRET}${"z".repeat(30)}@example.com/`,
])("never stores a secret: %#", async (command) => {
  const box = sandbox();
  await box.judge("block-rm-rf", bash(command));
  expect(await entriesOf(box)).toHaveLength(1);
  expect(box.read(filesOf(box)[0])).not.toContain(SECRET.slice(0, 6));
});

test("log and allow print no control character", async () => {
  const box = sandbox();
  await box.judge("block-rm-rf", bash("rm -rf src '\u001b[2J\r\u202e\u009b'"));
  const workspace = workspaceOf(box);
  for (const json of [false, true]) {
    for (const command of [
      () => log(workspace, { json }),
      () => allow(workspace, undefined, { json }),
    ]) {
      const text = await printed(command);
      expect(text).toContain("\\u001b[2J\\r\\u202e\\u009b");
      expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    }
  }
});

test("a log that cannot be written changes no verdict, and offers no id", async () => {
  const box = sandbox({ "~/.local/state": "" });
  const denial = await box.judge("block-rm-rf", bash("rm -rf src"));
  expect([denial.verdict, denial.answer.systemMessage]).toEqual(["deny", undefined]);
  expect(await box.judge("block-rm-rf", bash("ls"))).toMatchObject({ out: "", code: 0 });
});

test("a line that was cut short spoils no other", async () => {
  const box = sandbox();
  await box.judge("block-rm-rf", bash("rm -rf a"));
  fs.appendFileSync(box.path(filesOf(box)[0]), '\n[]\n{"id":1}\n{"id":"ab');
  await box.judge("block-rm-rf", bash("rm -rf b"));
  expect(await entriesOf(box)).toHaveLength(2);
});

test("keeps 30 days, and about 10 MB", async () => {
  const box = sandbox();
  await box.judge("block-rm-rf", bash("rm -rf old"));
  later(29 * DAY);
  const [entry] = await entriesOf(box);
  later(3 * DAY);
  expect(await entriesOf(box)).toEqual([]);
  const add = (id, reason) =>
    appendToLog(box, { ...entry, id, time: new Date().toISOString(), reason });
  add("first", "");
  expect(filesOf(box)).toHaveLength(1);

  for (let count = 1; count <= 500; count += 1) add(`${count}`, "x".repeat(26_500));
  const bytes = filesOf(box).reduce((sum, file) => sum + fs.statSync(box.path(file)).size, 0);
  expect(bytes).toBeLessThan(10.5 * 2 ** 20);
  const ids = (await entriesOf(box)).map(({ id }) => Number(id));
  expect(ids.length).toBeGreaterThan(380);
  expect(ids).toEqual(ids.map((_, index) => 500 - index));
});

test("test and doctor leave nothing, and parallel sessions lose nothing", async () => {
  const box = withRecipe("block-rm-rf");
  await box.must(["test", "--bash", "rm -rf src", "--expect", "block"]);
  await box.must("doctor");
  expect(box.has(STATE)).toBe(false);

  const commands = Array.from({ length: 8 }, (_, n) => `rm -rf ${n} ${"x".repeat(3900)}`);
  await Promise.all(commands.map((command) => box.fire("block-rm-rf", bash(command))));
  const { entries } = JSON.parse((await box.must("log --json")).out);
  expect(entries.map(({ command }) => command).sort()).toEqual(commands);
});

test("shows a call that several guards denied once, and does not repeat its command", async () => {
  const box = sandbox({ "config/.env": "" });
  box.configure({ "protect-files": {}, "block-rm-rf": {} });
  for (const command of ["rm -rf config", "hookkit allow", "hookkit allow"]) {
    await box.judge(undefined, bash(command));
    later(MINUTE);
  }
  const text = await printed(() => log(workspaceOf(box), {}));
  const calls = text.split("\n\n").map((call) => call.trimEnd().split("\n"));
  const refused = [
    expect.stringContaining("deny  protect-files"),
    "  hookkit allow",
    expect.stringMatching(/^ {2}It would /),
  ];
  expect(calls).toEqual([
    refused,
    refused,
    [
      expect.stringContaining("deny  2 recipes"),
      "  rm -rf config",
      expect.stringMatching(/^ {2}protect-files: It would /),
      expect.stringMatching(/^ {2}block-rm-rf: It is a recursive delete/),
    ],
  ]);
});

test("names a save's folder from ~", async () => {
  const box = sandbox({ "notes.md": "mine" }, { git: false });
  await box.judge("protect-work", bash("rm notes.md"));
  expect(await printed(() => log(workspaceOf(box), {}))).toContain("Saved 1 file in ~/.local/");
});
