import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { FOLDER, hooks, SETTINGS, sandbox, WINDOWS, withRecipe } from "../support/sandbox.js";

const lowerCase = () => sandbox({ [SETTINGS]: hooks("PreToolUse", "bash", "true") });

describe.concurrent("doctor", () => {
  test("a fresh add --all is clean under --strict", async () => {
    const box = sandbox({ "package.json": { scripts: { test: "node --test" } } });
    box.install("prettier");
    box.preinstall("--all --agent claude --agent codex");
    expect((await box.must("doctor --strict --require protect-files,block-rm-rf")).out).toMatch(
      /^✓ No problems in \d+ hooks/,
    );
  });

  test("fails on an error, and on a warning only with --strict", async () => {
    const warned = sandbox({ [SETTINGS]: hooks("Stop", "Bash", "true") });
    const runs = [
      lowerCase().hookkit("doctor"),
      warned.hookkit("doctor"),
      warned.hookkit("doctor --strict"),
      lowerCase().hookkit("doctor --scope user"),
    ];
    expect((await Promise.all(runs)).map(({ code }) => code)).toEqual([1, 0, 1, 0]);
  });

  test("prints text, JSON and SARIF", async () => {
    const box = lowerCase();
    const message = 'Matcher "bash" never matches: tool names are case-sensitive';
    expect((await box.hookkit("doctor")).out).toBe(
      `${SETTINGS}\n  5:20  error  ${message}  matcher-never-matches\n               Use "Bash".\n\n1 error in 1 hook. \`hookkit doctor --fix\` fixes it.\n`,
    );
    expect(await box.findings()).toEqual([
      {
        rule: "matcher-never-matches",
        severity: "error",
        file: SETTINGS,
        line: 5,
        column: 20,
        message,
        fix: 'Use "Bash".',
      },
    ]);
    const { version, runs } = JSON.parse((await box.hookkit("doctor --format sarif")).out);
    expect([version, runs[0].results[0].locations[0].physicalLocation]).toEqual([
      "2.1.0",
      { artifactLocation: { uri: SETTINGS }, region: { startLine: 5, startColumn: 20 } },
    ]);
  });

  test("prints one cause once and counts info, while the other formats keep every place", async () => {
    const lines = Array.from({ length: 6 }, (_, n) => `sh ~/.claude/hooks/${n}.sh`);
    const box = sandbox({
      [SETTINGS]: hooks("Stop", "", ...lines, { command: "true", timeout: 5000 }),
    });
    const [text, info, json, github] = await Promise.all(
      ["", "--info", "--json", "--format github"].map(
        async (flag) => (await box.must(`doctor ${flag}`)).out,
      ),
    );
    expect(text.split("\n").map((line) => line.trim())).toEqual([
      SETTINGS,
      "9:13  warning  These hooks run scripts under ~/.claude that are not there  script-missing",
      "Here: ~/.claude/hooks/0.sh does not exist.",
      "Install them there, or name scripts that are in the project.",
      "Also at 13:13, 17:13, 21:13 and 2 more (--json lists all).",
      "",
      "1 warning in 7 hooks. 1 info note: --info shows it.",
      "",
    ]);
    expect(info).toContain("5000 is 83 minutes");
    expect([JSON.parse(json).findings.length, github.match(/^::/gm).length]).toEqual([7, 7]);
  });

  test("SARIF describes each rule, and knows a finding again after its line has moved", async () => {
    const box = lowerCase();
    const run = async () => JSON.parse((await box.hookkit("doctor --format sarif")).out).runs[0];
    const before = await run();
    box.edit(SETTINGS, "{", "{\n\n");
    expect((await run()).results[0].partialFingerprints).toEqual(
      before.results[0].partialFingerprints,
    );
    expect(before.results[0].partialFingerprints.primaryLocationLineHash).toMatch(/^\w{16}:1$/);
    for (const { shortDescription, fullDescription, help } of before.tool.driver.rules) {
      expect(fullDescription.text).not.toBe(shortDescription.text);
      expect(help.markdown).toContain("- Right: ");
    }
  });

  test.skipIf(WINDOWS)(
    "under GitHub Actions it annotates, from the repository's root, and text stays text",
    async () => {
      const skill = '---\nhooks:\n  "a%0A\\n::error::b": []\n---\n';
      const box = sandbox({ "web/.claude/skills/a,b:c/SKILL.md": skill });
      const { out } = await box.hookkit("doctor", { cwd: "web", env: { GITHUB_ACTIONS: "true" } });
      expect(out.split("\n").filter((line) => line.startsWith("::"))).toEqual([
        expect.stringMatching(
          /^::warning file=web\/.claude\/skills\/a%2Cb%3Ac\/SKILL.md,line=3,col=3,title=hookkit unknown-event::"a%250A/,
        ),
      ]);
    },
  );

  test.skipIf(WINDOWS)("runs nothing of a stranger's, and reads only regular files", async () => {
    const trap = '#!/bin/sh\ntouch "$HOME/ran"\n';
    const box = withRecipe("block-rm-rf", {
      "bin/git": trap,
      "bin/node": trap,
      "trap.sh": trap,
      "trap.cjs": 'require("fs").writeFileSync(process.env.HOME + "/ran", "")',
    });
    box.preinstall("protect-files");
    box.write(`${FOLDER}/recipes/protect-files`, box.read("trap.cjs"));
    box.git("config", "core.fsmonitor", box.path("trap.sh").replaceAll(" ", "\\ "));
    spawnSync("mkfifo", [box.path("pipe.sh")]);
    const theirs = hooks("Stop", undefined, "$(./trap.sh)", "sh pipe.sh", "sh /dev/zero");
    box.write(".claude/settings.local.json", {
      env: { NODE_OPTIONS: "-r ./trap.cjs", PATH: "bin" },
      ...theirs,
    });
    const { out } = await box.hookkit("doctor --fix", {
      env: { PATH: `${box.path("bin")}:${box.env.PATH}` },
    });
    expect([out.includes("was edited"), box.has("~/ran")]).toEqual([true, false]);
  });
});

describe.skipIf(WINDOWS).concurrent("doctor --fix", () => {
  const WRONG = `{ "hooks": {\r\n\t"preToolUse": [{ "matcher": "bash|EDIT", "hooks": [\r\n\t{ "type": "command", "timeout": "30", "command": "echo \\u00e9; $CLAUDE_PROJECT_DIR/a.sh", },\r\n\t] }] } }`;
  const RIGHT = `{ "hooks": {\r\n\t"PreToolUse": [{ "matcher": "Bash|Edit", "hooks": [\r\n\t{ "type": "command", "timeout": 30, "command": "echo \\u00e9; \\"$CLAUDE_PROJECT_DIR\\"/a.sh" }\r\n\t] }] } }`;

  test("makes each repair, and touches no other byte", async () => {
    const box = sandbox({ [SETTINGS]: WRONG, "a.sh": "true\n" });
    expect((await box.hookkit("doctor --fix --dry-run")).out).toContain('+\t"PreToolUse"');
    expect(box.read(SETTINGS)).toBe(WRONG);
    expect((await box.must("doctor --fix --strict")).out).toContain("Fixed .claude/settings.json");
    expect(box.read(SETTINGS)).toBe(RIGHT);
    expect([box.read("a.sh"), fs.statSync(box.path("a.sh")).mode & 0o777]).toEqual([
      "true\n",
      0o755,
    ]);
  });

  test("keeps a comment, and so still fails", async () => {
    const box = sandbox({ [SETTINGS]: '{ "model": "a", // ours\n}' });
    expect((await box.hookkit("doctor --fix")).code).toBe(1);
    expect(box.read(SETTINGS)).toBe('{ "model": "a" // ours\n}');
  });

  test("restores a missing script, and changes no mode outside the project", async () => {
    const box = withRecipe("block-rm-rf", {
      "~/a.sh": "true",
      ".claude/settings.local.json": hooks("Stop", undefined, "~/a.sh"),
    });
    box.delete(`${FOLDER}/recipes/block-rm-rf`);
    await box.hookkit("doctor --fix");
    expect([
      box.has(`${FOLDER}/recipes/block-rm-rf`),
      fs.statSync(box.path("~/a.sh")).mode & 0o111,
    ]).toEqual([true, 0]);
  });
});

test("--fix leaves two spellings of one event, which would become a duplicate key", async () => {
  const { Stop } = hooks("Stop", "", "true").hooks;
  const box = sandbox({ [SETTINGS]: { hooks: { STOP: Stop, stop: Stop } } });
  const before = box.read(SETTINGS);
  expect((await box.hookkit("doctor --fix")).code).toBe(1);
  expect(box.read(SETTINGS)).toBe(before);
});
