import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { AGENTS } from "../../src/agents/index.ts";
import { VERSION } from "../../src/base/version.ts";
import { applyPlan } from "../../src/install/plan/apply.ts";
import { isNewer, stamp } from "../../src/install/stamp.ts";
import { bash, FOLDER, WINDOWS } from "../support/sandbox.js";
import { siteBox } from "./site.js";

const GUARD = "block-rm-rf";
const SCRIPT = `${FOLDER}/recipes/${GUARD}`;
const CONFLICT = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n";

function withGuard() {
  const box = siteBox();
  box.add(GUARD);
  return box;
}

test("holds only the recipes that are on", () => {
  const box = siteBox();
  box.add([GUARD, "git-context"]);
  box.remove(GUARD);
  expect(fs.readdirSync(box.path(`${FOLDER}/recipes`))).toEqual(["git-context"]);
});

test("is committed although the project ignores such names", () => {
  const box = siteBox(
    { ".gitignore": "run\nruntime\n*.json\n!settings.json\nrecipes/\n" },
    { git: true },
  );
  box.add(GUARD);
  expect(box.git("status", "--porcelain", "--ignored")).not.toContain("!!");
});

test("is refused where git would take the entries without it", async () => {
  const box = siteBox({ ".gitignore": "dist\n.agents/\n" }, { git: true });
  const before = box.tree();
  await expect(box.must(`add ${GUARD}`)).rejects.toThrow(".gitignore:2");
  expect(box.tree()).toEqual(before);
});

test("is small for a reviewer, with five agents", async () => {
  const box = siteBox({}, { git: true });
  await box.must(["init", "--yes", ...AGENTS.flatMap(({ name }) => ["--agent", name])]);
  const files = box.git("ls-files", "--others", "--exclude-standard").trim().split("\n");
  const toRead = files.filter(
    (file) =>
      file.startsWith(FOLDER) &&
      !box.git("check-attr", "linguist-generated", file).endsWith(": set\n"),
  );
  expect(files.length).toBeLessThanOrEqual(30);
  expect(toRead.map(box.read).join("").split("\n").length).toBeLessThanOrEqual(300);
});

test.skipIf(WINDOWS)("lets the hooks run after each step of an add", async () => {
  const box = siteBox({ "src/a": "" });
  box.add("git-context");
  for (const file of box.planAdd([GUARD, "protect-files"]).files) {
    applyPlan({ files: [file], prune: [] });
    expect(await box.start(bash("ls")), file.path).toMatchObject({ code: 0, out: "" });
  }
  expect((await box.start(bash("rm -r src"))).verdict).toBe("deny");
});

test("a later build is not replaced unasked", () => {
  const box = withGuard();
  box.write(`${FOLDER}/runtime`, stamp("runtime", `${VERSION}+9999999999`, "// later\n"));
  expect(box.add(GUARD).said).toContain("later build");
  expect(() => box.add("git-context")).toThrow("later build");
  box.add(GUARD, { force: true });
  expect(box.states()[GUARD]).toBe("current");
});

describe.each([SCRIPT, ...["run", "start", "runtime", "cli"].map((name) => `${FOLDER}/${name}`)])(
  "a guard's state covers %s",
  (file) => {
    test.each([
      ["script missing", (box) => box.delete(file)],
      ["conflicted", (box) => box.edit(file, /$/, `\n${CONFLICT}`)],
    ])("%s is restored", (state, harm) => {
      const box = withGuard();
      const before = box.tree();
      harm(box);
      expect(box.states()[GUARD]).toBe(state);
      box.add(GUARD);
      expect(box.tree()).toEqual(before);
    });

    test("edited is left without --force", () => {
      const box = withGuard();
      const before = box.tree();
      box.write(file, "");
      expect(box.states()[GUARD]).toBe("edited");
      expect(box.add(GUARD).said).toContain(`Left ${file}`);
      expect(box.read(file)).toBe("");
      box.add(GUARD, { force: true });
      expect(box.tree()).toEqual(before);
    });
  },
);

test("`run` with CRLF line ends, which sh cannot read, is restored", () => {
  const box = withGuard();
  const before = box.tree();
  box.edit(`${FOLDER}/run`, /\n/g, "\r\n");
  box.add(GUARD);
  expect(box.tree()).toEqual(before);
});

test("a new guard is not switched on over a file that a stranger left", () => {
  const box = withGuard();
  box.write(`${FOLDER}/recipes/protect-files`, "");
  expect(() => box.add("protect-files")).toThrow(/protect-files .* is not as hookkit wrote it/);
});

test("remove takes a script with a merge conflict, and the file that keeps the folder alive", () => {
  const box = siteBox();
  const before = box.tree();
  box.add(GUARD);
  box.write(SCRIPT, CONFLICT);
  box.write(".claude/.hookkit-keep/.gitignore", "*\n");
  box.remove(GUARD);
  expect(box.tree()).toEqual(before);
});

test("a newer format is refused, even with --force", () => {
  const box = withGuard();
  box.write(`${FOLDER}/.format`, "4\n");
  for (const change of [box.add, box.remove]) {
    expect(() => change(GUARD, { force: true })).toThrow(/format 4.*newer hookkit/);
  }
});

test.each(['{"type": "module"}', CONFLICT])(
  "a package.json that stops the scripts is put right",
  (text) => {
    const box = withGuard();
    const before = box.tree();
    box.write(`${FOLDER}/package.json`, text);
    box.add(GUARD);
    expect(box.tree()).toEqual(before);
  },
);

test.each([
  ["0.10.0", "0.9.0", true],
  ["1.0.0", "1.0.0-rc.1", true],
  ["1.0.0+build.2", "1.0.0", false],
])("whether %s is newer than %s", (version, than, expected) => {
  expect(isNewer(version, than)).toBe(expected);
});
