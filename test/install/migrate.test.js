import { describe, expect, test } from "vitest";
import { bash, SETTINGS, WINDOWS, write } from "../support/sandbox.js";
import { oldInstall } from "./old-formats/index.js";

const GUARD = ".claude/hooks/hookkit/block-rm-rf";
const REMOVE_ALL = "remove --all -s user -s project -s local";

async function installations(box) {
  const { recipes } = JSON.parse((await box.must("list --json")).out);
  return recipes.flatMap(({ name, installed }) => installed.map((each) => ({ name, ...each })));
}

/** The rules that warn or fail. Those left out did so in the old CLI too. */
async function complaints(box) {
  const findings = await box.findings(
    "--require protect-files,block-rm-rf,tests-on-stop,git-context",
  );
  return findings.filter(
    ({ severity, rule }) =>
      severity !== "info" && !["recipe-not-ready", "recipe-twice"].includes(rule),
  );
}

const entryOf = (settings, recipe, event = "PreToolUse") =>
  settings.hooks[event].find((group) => JSON.stringify(group).includes(recipe));

function editSettings(box, change) {
  const settings = box.json(SETTINGS);
  change(settings);
  box.write(SETTINGS, settings);
}

describe.skipIf(WINDOWS).each([
  [1, 15],
  [2, 61],
])("an install in format %d", (format, count) => {
  test("is read with no new complaint, and remove gives back the original bytes", async () => {
    const { box, before } = oldInstall(format);
    expect(await complaints(box)).toEqual([]);
    expect((await installations(box)).map(({ state }) => state)).toEqual(
      Array(count).fill("outdated"),
    );
    expect((await box.must("update --check")).err).toContain("older format");
    await box.must(REMOVE_ALL);
    expect(box.tree()).toEqual(before);
  });

  test("is migrated with its options, and remove still gives back the original bytes", async () => {
    const { box, before } = oldInstall(format);
    const facts = ({ name, agent, scope, options }) => ({ name, agent, scope, options });
    const old = (await installations(box)).map(facts);
    const { err } = await box.must("update");
    expect(err).toContain("Restart open sessions");
    expect(err).toMatch(/\.codex\/hooks.json .* trust them again in \/hooks/);
    expect(err).not.toContain("Left ");
    expect((await installations(box)).map(facts)).toEqual(old);
    expect(Object.keys(box.tree()).filter((name) => name.includes("hooks/hookkit/"))).toEqual([]);
    expect(await complaints(box)).toEqual([]);
    await box.must("update --check");
    await box.must(REMOVE_ALL);
    expect(box.tree()).toEqual(before);
  });

  test("one add migrates its whole scope and no other, and again when the old one comes back", async () => {
    const { box, install } = oldInstall(format);
    for (const _ of [1, 2]) {
      await box.must("add git-context");
      expect(
        [".claude", ".codex", "~/.claude"].map((at) => box.has(`${at}/hooks/hookkit`)),
      ).toEqual([false, false, true]);
      expect(box.json(SETTINGS).hooks.PreToolUse).toHaveLength(1);
      expect((await box.start(bash("rm -r dist"))).verdict).toBe("pass");
      expect((await box.start(bash("rm -r out"))).verdict).toBe("deny");
      install();
    }
  });

  test("keeps the effect of a tuned entry", async () => {
    const { box } = oldInstall(format);
    editSettings(box, (settings) => {
      const entry = entryOf(settings, "protect-files");
      entry.matcher = "Write";
      entry.hooks[0].timeout = 25;
    });
    await box.must("update");
    expect(box.json(SETTINGS).hooks.PreToolUse[0].hooks[0].timeout).toBe(25);
    expect((await box.start(write("yarn.lock"))).verdict).toBe("deny");
    expect((await box.start(bash("echo >> yarn.lock"))).verdict).toBe("pass");
  });

  test("an edited script stays with its entry and still runs, and so does a moved entry", async () => {
    const { box } = oldInstall(format);
    box.edit(GUARD, /$/, "// mine\n");
    editSettings(box, (settings) => {
      const entry = entryOf(settings, "git-context", "SessionStart");
      settings.hooks.SessionStart = settings.hooks.SessionStart.filter((each) => each !== entry);
      settings.hooks.PreCompact = [entry];
    });
    const [script, before] = [box.read(GUARD), box.json(SETTINGS)];
    expect((await box.must("update")).err).toContain(`Left ${GUARD} with its entry`);
    const after = box.json(SETTINGS);
    expect([box.read(GUARD), entryOf(after, "block-rm-rf"), after.hooks.PreCompact]).toEqual([
      script,
      entryOf(before, "block-rm-rf"),
      before.hooks.PreCompact,
    ]);
    const input = JSON.stringify({ ...bash("rm -r src"), cwd: box.root });
    expect((await box.run(process.execPath, [GUARD], { input })).out).toContain('"deny"');
  });
});
