import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { applyPlan } from "../../src/install/apply.ts";
import { libFileName } from "../../src/install/lib-files.ts";
import { isNewer, stamp } from "../../src/install/script-header.ts";
import { FOLDER } from "../support/sandbox.js";
import { siteBox } from "./site.js";

const GUARD = "block-rm-rf";
const SCRIPT = `${FOLDER}/${GUARD}`;
const CONFLICT = "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n";
const OLD_LIB = libFileName("lib/runtime", "// old\n");

const libOf = (box) => fs.readdirSync(box.path(`${FOLDER}/lib`), { recursive: true }).sort();
const libFile = (box, stem) => `${FOLDER}/lib/${libOf(box).find((name) => name.startsWith(stem))}`;

function withGuard() {
  const box = siteBox();
  box.add(GUARD);
  return box;
}

function makeOld(box, name = GUARD, edit = "") {
  box.write(`${FOLDER}/${OLD_LIB}`, "// old\n");
  box.write(`${FOLDER}/${name}`, stamp(name, "0.2.0-a", `require("./${OLD_LIB}");\n`) + edit);
}

describe("lib/", () => {
  test("holds what the installed scripts load, and no more", () => {
    const box = siteBox();
    box.add("git-context");
    const few = libOf(box);
    expect(few.join()).not.toContain("shell-");
    box.add(GUARD);
    expect(libOf(box).join()).toContain("shell-");
    box.remove(GUARD);
    expect(libOf(box)).toEqual(few);
  });

  test("keeps an older version's files for as long as an edited script names them", () => {
    const box = withGuard();
    makeOld(box, GUARD, "// mine\n");
    box.add([GUARD, "git-context"]);
    expect(box.has(`${FOLDER}/${OLD_LIB}`)).toBe(true);
    box.add(GUARD, { force: true });
    expect(box.has(`${FOLDER}/${OLD_LIB}`)).toBe(false);
  });

  test("is whole after each step of an update", () => {
    const box = siteBox();
    box.add([GUARD, "git-context"]);
    for (const stem of ["runtime-", "shell-"]) box.delete(libFile(box, stem));
    for (const name of [GUARD, "git-context"]) makeOld(box, name);
    for (const file of box.planAdd([GUARD, "git-context"]).files) {
      applyPlan({ files: [file], prune: [] });
      for (const state of Object.values(box.states())) expect(state).toMatch(/outdated|current/);
    }
    expect(box.states()).toEqual({ [GUARD]: "current", "git-context": "current" });
  });

  test("is committed although the project ignores every lib/ and vendor/", () => {
    const box = siteBox({ ".gitignore": "lib/\nvendor/\n" }, { git: true });
    box.add(GUARD);
    expect(box.git("status", "--porcelain", "--ignored")).not.toContain("!!");
  });

  test("behind a link is never emptied", () => {
    const box = siteBox({ "~/lib/keep": "" });
    box.link(`${FOLDER}/lib`, box.path("~/lib"));
    box.add(GUARD);
    const before = libOf(box);
    box.remove(GUARD, { force: true });
    expect(libOf(box)).toEqual(before);
  });
});

describe.each([
  ["its script", () => SCRIPT],
  ["a file of lib/", (box) => libFile(box, "shell-")],
  ["the front", () => `${FOLDER}/lib/front`],
  ["a library", (box) => libFile(box, "vendor/unbash")],
])("a guard's state covers %s", (_name, fileOf) => {
  test.each([
    ["script missing", (box) => box.delete(fileOf(box))],
    ["conflicted", (box) => box.edit(fileOf(box), /$/, `\n${CONFLICT}`)],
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
    const [before, file] = [box.tree(), fileOf(box)];
    box.write(file, "");
    expect(box.states()[GUARD]).toBe("edited");
    expect(box.add(GUARD).said).toContain(`Left ${file}`);
    expect(box.read(file)).toBe("");
    box.add(GUARD, { force: true });
    expect(box.tree()).toEqual(before);
  });
});

test("a front with CRLF line ends, which sh cannot read, is restored", () => {
  const box = withGuard();
  const before = box.tree();
  box.edit(`${FOLDER}/lib/front`, /\n/g, "\r\n");
  box.add(GUARD);
  expect(box.tree()).toEqual(before);
});

test("a new guard is not switched on over an edited lib/", () => {
  const box = withGuard();
  box.write(libFile(box, "shell-"), "");
  expect(() => box.add("protect-files")).toThrow(/lib\/shell-.* is not as hookkit wrote it/);
});

test("remove takes a script with a merge conflict, and the file that keeps the folder alive", () => {
  const box = siteBox();
  const before = box.tree();
  box.add(GUARD);
  box.write(SCRIPT, CONFLICT);
  box.write(`${FOLDER}/.keep/.gitignore`, "*\n");
  box.remove(GUARD);
  expect(box.tree()).toEqual(before);
});

test("a newer format is refused, even with --force", () => {
  const box = withGuard();
  box.write(`${FOLDER}/.format`, "3\n");
  for (const change of [box.add, box.remove]) {
    expect(() => change(GUARD, { force: true })).toThrow(/format 3.*newer hookkit/);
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
