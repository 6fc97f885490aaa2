import { describe, expect, test } from "vitest";
import { bash, FOLDER, sandbox, write } from "../support/sandbox.js";

// Every command here is only text on the hook's stdin.

const withOptions = (text) => sandbox({ [`${FOLDER}/hookkit.json`]: text });
const verdicts = async (box, ...commands) => {
  const all = [];
  for (const command of commands) all.push((await box.judge("block-rm-rf", bash(command))).verdict);
  return all;
};

describe("hookkit.json blocks nothing", () => {
  test.each([
    ["a comment", '{\n  // builds\n  "block-rm-rf": { /* ours */ "allow": ["dist"] }\n}'],
    ["a trailing comma", '{ "block-rm-rf": { "allow": ["dist",], }, }'],
    ["an unknown option", '{ "block-rm-rf": { "alow": 1, "allow": ["dist"] }, "block-s3": 1 }'],
    [
      "a byte order mark, CRLF and tabs",
      '\uFEFF{\r\n\t"block-rm-rf": { "allow": ["dist"] }\r\n}\r\n',
    ],
  ])("with %s the guard works as written, without a word", async (_name, text) => {
    const box = withOptions(text);
    expect((await box.judge("block-rm-rf", bash("rm -r dist"))).out).toBe("");
    expect(await verdicts(box, "ls", "rm -r src")).toEqual(["pass", "deny"]);
  });

  test.each([
    ["{", "not valid JSON"],
    ["[]", "not valid JSON"],
    ['{"block-rm-rf":{"allow":"dist"}}', "a list of strings"],
  ])("with %s it runs on its defaults, and tells the user once a session", async (text, cause) => {
    const box = withOptions(text);
    expect(await box.judge("block-rm-rf", bash("ls"))).toMatchObject({
      verdict: "pass",
      text: expect.stringContaining(cause),
    });
    expect((await box.judge("block-rm-rf", bash("ls"))).out).toBe("");
    expect((await box.judge("block-rm-rf", { ...bash("ls"), session_id: "s2" })).text).toContain(
      cause,
    );
    expect(await verdicts(box, "rm -r dist")).toEqual(["deny"]);
  });

  test("in a merge conflict, both sides count, and the base does not", async () => {
    const sides = [
      '<<<<<<< HEAD\n"allow": ["dist"]',
      '||||||| base\n"allow": ["src"]',
      '=======\n"allow": ["out"], "failOpen": true',
      ">>>>>>> other",
    ];
    const box = withOptions(
      `{ "block-rm-rf": {\n${sides.join("\n")}\n} }`.replaceAll("\n", "\r\n"),
    );
    expect((await box.judge("block-rm-rf", bash("git rebase --abort"))).text).toContain(
      "merge conflict",
    );
    expect(await verdicts(box, "rm -r dist out", "rm -r src")).toEqual(["pass", "deny"]);
    expect((await box.judge("block-rm-rf", "{}")).verdict).toBe("pass");
  });
});

describe("a guard cannot judge", () => {
  test.each([
    ["{}", '"tool_input" is missing'],
    ['{"tool_input":{}}', "names no tool"],
    ['{"tool_name":"Bash","tool_input":{"cmd":"rm -r src"}}', 'no "command"'],
    ['{"tool_name":"Write","tool_input":{"file":".env"}}', 'no "file_path"'],
  ])("%s", async (input, cause) => {
    const { verdict, text } = await sandbox().judge("protect-files", input);
    expect([verdict, text]).toEqual(["deny", expect.stringMatching(`cannot judge.*${cause}`)]);
  });

  test("for an agent that it does not know", async () => {
    expect((await sandbox().judge("block-rm-rf", bash("ls"), { agent: "codx" })).text).toMatch(
      /cannot judge.*"codx"/,
    );
  });

  test("once its time is up", async () => {
    const long = bash("echo a > b && ".repeat(100_000));
    const { verdict, text } = await sandbox().judge("block-rm-rf", long, { elapsed: () => 9000 });
    expect([verdict, text]).toEqual(["deny", expect.stringContaining("ran out of time")]);
  });

  test("a folder with more files than it looks at", async () => {
    const box = sandbox({ "apps/z/deep/.env": "A=1\n" });
    await box.run(process.execPath, [
      "-e",
      "for (let n = 0; n <= 20000; n++) require('fs').writeFileSync('apps/' + n, '')",
    ]);
    expect((await box.judge("protect-files", bash("rm -rf apps"))).text).toMatch(
      /cannot judge.*over 20000 files/,
    );
  });
});

test.each([
  ["an empty command", bash("")],
  [
    "a tool that names no file",
    { tool_name: "WebFetch", tool_input: { url: "https://example.com" } },
  ],
  ["a tool that it does not watch", write(".env")],
  ["an event that is no call", { hook_event_name: "Stop" }],
])("a guard passes %s", async (_name, event) => {
  expect(await sandbox().judge("block-rm-rf", event)).toMatchObject({ code: 0, out: "" });
});

test("HOOKKIT_OFF holds without the front too", async () => {
  const under = async (HOOKKIT_OFF) =>
    (await sandbox().judge("block-rm-rf", bash("rm -r x"), { env: { HOOKKIT_OFF } })).verdict;
  expect([await under("1"), await under("notify, block-rm-rf"), await under("notify")]).toEqual([
    "pass",
    "pass",
    "deny",
  ]);
});

test("a recipe whose entry was moved to another event does its usual work there", async () => {
  const { answer } = await sandbox().judge("git-context", { hook_event_name: "UserPromptSubmit" });
  expect(answer.hookSpecificOutput).toEqual({
    hookEventName: "UserPromptSubmit",
    additionalContext: expect.stringContaining("Branch: main"),
  });
});
