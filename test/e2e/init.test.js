import { describe, expect, test } from "vitest";
import { CONFIG, hooks, SETTINGS, sandbox, write } from "../support/sandbox.js";

const PASTED = hooks(
  "PostToolUse",
  "Edit|Write",
  "jq -r .tool_input.file_path | xargs npx prettier -w",
);
const ALWAYS = [
  "block-commands",
  "git-context",
  "protect-files",
  "protect-secrets",
  "protect-work",
];

const jsonOf = async (box, args) => JSON.parse((await box.must(`${args} --json`)).out);
const namesIn = ({ results }) => [...new Set(results.map(({ recipe }) => recipe))].sort();

describe.concurrent("init", () => {
  test("off a terminal only prints the proposal", async () => {
    const box = sandbox({
      "go.mod": "module shop\n",
      "GEMINI.md": "",
      "package.json": { scripts: { test: "jest" } },
    });
    const before = box.tree();
    const { out } = await box.must("init");
    expect(out).toMatch(
      /Gemini CLI \(GEMINI.md\).*gofmt.*npm test.*protect-files.*hookkit init --yes/s,
    );
    expect(box.tree()).toEqual(before);
  });

  test.each([
    ["nothing", {}, ["claude"], []],
    ["only a user folder", { "~/.codex/config.toml": "" }, ["codex"], []],
    ["workflows, which are no sign of Copilot", { ".github/workflows/a.yml": "" }, ["claude"], []],
    ["AGENTS.md alone", { "AGENTS.md": "" }, ["claude"], []],
    [
      "a plugin",
      { "AGENTS.md": "", ".claude-plugin/plugin.json": {}, "~/.claude/a": "", "~/.gemini/a": "" },
      ["claude"],
      [],
    ],
    [
      "only agents that I lack",
      { ".cursorrules": "", "~/.claude/a": "" },
      ["claude", "cursor"],
      [],
    ],
    [
      "AGENTS.md, for a user of Codex",
      { "AGENTS.md": "", "CLAUDE.md": "", "~/.codex/a": "" },
      ["claude", "codex"],
      [],
    ],
    [
      "Ruff and pytest",
      { "ruff.toml": "", "pytest.ini": "", ".venv/bin/pytest": "" },
      ["claude"],
      ["format", "tests-on-stop"],
    ],
  ])("proposes what suits a project with %s", async (_name, files, agents, more) => {
    const proposal = await jsonOf(sandbox(files), "init");
    expect([proposal.dryRun, proposal.found.agents]).toEqual([true, agents]);
    expect(namesIn(proposal)).toEqual([...ALWAYS, ...more].sort());
  });

  test("--yes ends with doctor's verdict and lines that work, and a second run changes nothing", async () => {
    const box = sandbox({
      "package.json": { devDependencies: { hookkit: "*" } },
      "pnpm-lock.yaml": "",
    });
    const { out } = await box.must("init --yes");
    const [, trial, paths] =
      /No problems.*\nTry it: pnpm exec hookkit (.*)\nShare it: git add (.*)\n$/.exec(out);
    await box.must(`${trial} --expect block`);
    box.git("add", ...paths.split(" "));
    expect(box.git("status", "--porcelain", ".claude")).not.toContain("??");
    const after = box.tree();
    expect((await box.must("init --yes")).out).toContain("Nothing changed");
    expect(box.tree()).toEqual(after);
  });

  test("sets ask=auto and the test rules, with --set on top", async () => {
    const box = sandbox({ "package.json": { scripts: { test: "jest" } } });
    expect((await box.must(["init", "--set", "protect+=my infra/"])).out).toContain(
      'init --yes --set "protect+=my infra/"',
    );
    await box.must("init --yes --set maxBlocks=1");
    expect(box.json(CONFIG).recipes).toMatchObject({
      "protect-files": { ask: "auto" },
      "block-commands": { ask: "auto" },
      "tests-on-stop": { run: ["./: npm test"], maxBlocks: 1 },
    });
    const verdicts = [["default"], ["bypassPermissions"], ["default", "0"]].map(
      async ([permission_mode, attended = "1"]) => {
        const env = { CLAUDE_CODE_SESSION_ATTENDED: attended };
        return (await box.start({ ...write(box.path(".env")), permission_mode }, { env })).verdict;
      },
    );
    expect(await Promise.all(verdicts)).toEqual(["ask", "deny", "deny"]);
  });

  test("in the user scope leaves out what runs a project's code", async () => {
    const box = sandbox({ "ruff.toml": "", "package.json": { scripts: { test: "jest" } } });
    expect(namesIn(await jsonOf(box, "init --scope user"))).toEqual(ALWAYS);
  });

  test("keeps a hook whose formatter the project does not name", async () => {
    const { overlaps } = await jsonOf(
      sandbox({ [SETTINGS]: PASTED, "ruff.toml": "" }),
      "init --replace",
    );
    expect(overlaps).toMatchObject([{ doesMore: true, replaced: false }]);
  });

  test("takes out a pasted hook only with --replace, and puts the recipe where it was", async () => {
    const box = sandbox({
      [SETTINGS]: PASTED,
      ".prettierrc": "{}",
      "~/.claude/settings.json": hooks("Notification", undefined, "sh ~/ping.sh", "./mine"),
      "~/ping.sh": "notify-send Hello\n",
    });
    const kept = await jsonOf(box, "init --yes");
    expect(namesIn(kept)).toEqual(ALWAYS);
    expect(kept.overlaps).toMatchObject([
      { recipes: ["notify"], replaced: false },
      { recipes: ["format"], replaced: false },
    ]);
    expect(box.json(SETTINGS).hooks.PostToolUse[0]).toEqual(PASTED.hooks.PostToolUse[0]);

    const { results } = await jsonOf(box, "init --yes --replace");
    expect(results).toMatchObject([
      { recipe: "notify", scope: "user" },
      { recipe: "format", scope: "project" },
    ]);
    expect((await jsonOf(box, "list")).hooks).toMatchObject([{ command: "./mine" }]);
    expect(box.has("~/ping.sh")).toBe(true);
  });
});

test("add mentions a hook that the recipe overlaps with", async () => {
  const box = sandbox({ [SETTINGS]: PASTED });
  expect((await box.must("add prettier git-context")).err).toContain(
    `Your hook at ${SETTINGS}:7 overlaps with prettier.`,
  );
});
