import * as prettier from "prettier";
import { describe, expect, test } from "vitest";
import { AGENTS } from "../../src/agents/index.ts";
import { SYNTAXES, starterText } from "../../src/install/plan/starter-text.ts";
import { cannotRun, hooks, SETTINGS, sandbox, WINDOWS } from "../support/sandbox.js";

const OTHERS = [
  ["gemini", ".gemini/settings.json", '// Ours\r\n{\r\n\t"ui": {} /* dark */\r\n}'],
  ["copilot", ".github/hooks/ours.json", '{"version": 1, "hooks": {}}'],
  [
    "cursor",
    ".cursor/hooks.json",
    '{\n  // Ours\n  "version": 1,\n  "hooks": {"stop": [{"command": "true"}]}\n}\n',
  ],
];

describe.skipIf(WINDOWS).concurrent.each(OTHERS)("--agent %s", (agent, file, text) => {
  test("add, test, doctor and remove, with the same bytes back", async () => {
    const box = sandbox({ [file]: text, "build/a": "" });
    const before = box.tree();
    expect((await box.must(`add --all --agent ${agent}`)).err).toMatch(/that you trust/);
    await box.must(["test", "--bash", "rm -rf build", "--agent", agent, "--expect", "block"]);
    await box.must(`test --write .env --agent ${agent} --expect block`);
    await box.must(`test --bash ls --agent ${agent} --expect pass`);
    const findings = await box.findings("--require protect-files");
    expect(findings.filter(({ rule }) => rule !== "recipe-not-ready")).toEqual([]);
    await box.must("remove --all --scope project --scope user");
    const isOurs = ([name]) => !name.startsWith("home/.local");
    expect(Object.entries(box.tree()).filter(isOurs)).toEqual(Object.entries(before));
  });
});

test("add says what a recipe cannot do in an agent", async () => {
  expect((await sandbox().must("add notify --agent cursor")).err).toMatch(
    /not been tested in Cursor.*no event for an approval/s,
  );
});

test("a new agent's folder moves no project's root, and its hooks are still found", async () => {
  const box = sandbox({
    "sub/.gemini/settings.json": hooks("BeforeTool", undefined, "sh a.sh"),
    "sub/a.sh": "",
  });
  await box.must("-C sub add git-context");
  expect(box.has(SETTINGS)).toBe(true);
  expect((await box.must("-C sub list")).out).toContain("sub/.gemini/settings.json");
  expect(JSON.parse((await box.must("-C sub doctor --agent gemini --json")).out).findings).toEqual(
    [],
  );
});

test("list says which second agent runs a file, and which drops it", async () => {
  const box = sandbox({
    [SETTINGS]: hooks("PostToolUse", "", "true"),
    ".cursorrules": "",
    ".github/copilot-instructions.md": "",
  });
  const { out, err } = await box.must("list");
  expect(out).toContain("Cursor also runs the hooks in .claude/settings.json.");
  expect(err).toContain('"matcher" is empty, so Copilot CLI drops the file');
});

describe.skipIf(WINDOWS).concurrent("a new hook's example works", () => {
  const EXAMPLES = {
    node: /^( *)\/\/ (?=if \(|return )/gm,
    python: /^( *)# (?= *if | *return |command =)/gm,
    sh: /^()# (?=case |text=)/gm,
  };
  const PUSH = ["--bash", "git push -f"];
  test.for([
    ["gemini", "BeforeTool", "sh", PUSH, "block"],
    ["gemini", "SessionStart", "python", [], "pass"],
    ["copilot", "preToolUse", "python", PUSH, "block"],
    ["copilot", "postToolUse", "node", ["--bash", "migrate"], "pass"],
    ["cursor", "beforeShellExecution", "sh", PUSH, "block"],
    ["cursor", "preToolUse", "node", PUSH, "block"],
  ])("for %s on %s in %s", async ([agent, event, language, call, verdict], { skip }) => {
    skip(cannotRun(language));
    const box = sandbox();
    const [, file] = /Created (\S+),/.exec(
      (await box.must(`new mine --agent ${agent} --event ${event} --lang ${language}`)).out,
    );
    box.edit(file, EXAMPLES[language], "$1");
    const { out } = await box.must(["test", "--json", "--agent", agent, "--event", event, ...call]);
    expect(JSON.parse(out)).toMatchObject({
      verdict,
      model: [expect.any(String)],
      handlers: [{ failure: null, traps: [] }],
    });
    expect(await box.findings()).toEqual([]);
  });

  test.for(Object.keys(SYNTAXES))(
    "for gemini at a stop in %s, and then yields",
    async (language, { skip }) => {
      skip(cannotRun(language));
      const box = sandbox();
      const file = `mine${SYNTAXES[language].extension}`;
      const agent = AGENTS.find(({ name }) => name === "gemini");
      const text = starterText(agent, { name: "mine", event: "AfterAgent" }, SYNTAXES[language]);
      box.write(file, text.replace(EXAMPLES[language], "$1"));
      const input = JSON.stringify({
        session_id: "s1",
        prompt_response: "TODO",
        stop_hook_active: false,
      });
      const blocks = async () =>
        (await box.run(box.path(file), [], { input })).out.includes("block");
      expect([await blocks(), await blocks(), await blocks()]).toEqual([true, false, true]);
    },
  );
});

test.each(AGENTS)(
  "$name's starters have no blank left, and are as Prettier writes them",
  async (agent) => {
    for (const event of Object.keys(agent.events)) {
      const texts = Object.values(SYNTAXES).map((syntax) =>
        starterText(agent, { name: "mine", event }, syntax),
      );
      expect(texts.join()).not.toMatch(/__[A-Z]+__/);
      expect(await prettier.format(texts[0], { parser: "babel" })).toBe(texts[0]);
    }
  },
);
