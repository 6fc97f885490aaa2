import { describe, expect, test } from "vitest";
import { bash, FOLDER, SETTINGS, WINDOWS } from "../support/sandbox.js";
import { format1 } from "./format-1/index.js";

const GUARD = `${FOLDER}/block-rm-rf`;
const REMOVE_ALL = "remove --all -s user -s project -s local";

async function installations(box) {
  const { recipes } = JSON.parse((await box.must("list --json")).out);
  return recipes.flatMap(({ name, installed }) => installed.map((each) => ({ name, ...each })));
}

/** The rules that warn or fail. Those left out did so in format 1 too. */
async function complaints(box) {
  const findings = await box.findings(
    "--require protect-files,block-rm-rf,tests-on-stop,git-context",
  );
  return findings.filter(
    ({ severity, rule }) =>
      severity !== "info" && !["recipe-not-ready", "recipe-twice"].includes(rule),
  );
}

describe.skipIf(WINDOWS).concurrent("an install in format 1", () => {
  test("is read with no new complaint, and remove gives back the original bytes", async () => {
    const { box, before } = format1();
    expect(await complaints(box)).toEqual([]);
    expect((await installations(box)).map(({ state }) => state)).toEqual(
      Array(15).fill("outdated"),
    );
    await box.must(REMOVE_ALL);
    expect(box.tree()).toEqual(before);
  });

  test("keeps running beside a recipe of this version", async () => {
    const { box } = format1();
    const script = box.read(GUARD);
    await box.must("add notify --scope project --set sound=false");
    expect([box.read(GUARD), await complaints(box)]).toEqual([script, []]);
    for (const [command, verdict] of [
      ["rm -r dist", "pass"],
      ["rm -r src", "deny"],
    ]) {
      expect((await box.fire("block-rm-rf", bash(command))).verdict).toBe(verdict);
    }
  });

  test("is migrated with its options, and remove still gives back the original bytes", async () => {
    const { box, before } = format1();
    const old = await installations(box);
    const { err } = await box.must("update");
    expect(err).toContain("more lock files");
    expect(err).toMatch(/\.codex\/hooks.json .* trust them again in \/hooks: .*block-rm-rf/);
    expect(err).not.toContain("Left ");
    expect(await installations(box)).toEqual(
      old.map((each) => ({ ...each, state: "current", version: expect.any(String) })),
    );
    expect((await box.findings()).filter(({ rule }) => rule === "recipe-entry")).toEqual([]);
    expect(await complaints(box)).toEqual([]);
    await box.must(REMOVE_ALL);
    expect(box.tree()).toEqual(before);
  });

  test("keeps a tuned entry, and an edited script with its plain entry", async () => {
    const { box } = format1();
    box.edit(SETTINGS, '"timeout": 10', '"timeout": 25');
    box.edit(GUARD, /$/, "// mine\n");
    const [script, [, entry]] = [box.read(GUARD), box.json(SETTINGS).hooks.PreToolUse];
    await box.must("update");
    const [tuned, edited] = box.json(SETTINGS).hooks.PreToolUse;
    expect([tuned.hooks[0].timeout, edited, box.read(GUARD)]).toEqual([25, entry, script]);
    expect((await box.hookkit("add block-rm-rf --set launcher=node")).err).toContain(
      "too old to know launcher",
    );
  });
});
