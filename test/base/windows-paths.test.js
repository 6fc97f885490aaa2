import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { isInside, isSamePath } from "../../src/base/files.ts";
import { pathMatcher } from "../../src/base/path-matcher.ts";
import { resolvePath } from "../../src/base/real-path.ts";
import { findProject } from "../../src/settings/project.ts";
import { analyse } from "../../src/shell/index.ts";
import { startWith } from "../shell/start.js";
import { sandbox } from "../support/sandbox.js";

// These run on every system, with Windows' rules passed in.

const resolved = (path, lookup = () => true) => resolvePath(path, true, lookup, win32);

test.each([
  [String.raw`c:\work\shop\..\a`, "C:/work/a"],
  [String.raw`C:\..\..`, "C:/"],
  [String.raw`\\?\C:\work\shop`, "C:/work/shop"],
  [String.raw`\\.\c:\work`, "C:/work"],
  [String.raw`\\server\team\shop`, "//server/team/shop"],
  [String.raw`\\server\team\..\..\a`, "//server/team/a"],
  [String.raw`\\?\UNC\server\team\shop`, "//server/team/shop"],
  [String.raw`\\wsl.localhost\Ubuntu\home\dev`, "//wsl.localhost/Ubuntu/home/dev"],
  [String.raw`\\wsl$\Ubuntu`, "//wsl$/Ubuntu/"],
])("%s is %s", (path, expected) => expect(resolved(path)).toBe(expected));

test("a junction's target is read in the same way", () => {
  const lookup = (path) => (path === "C:/link" ? "//?/d:/real" : true);
  expect(resolved("C:/link/a", lookup)).toBe("D:/real/a");
});

test("elsewhere, two slashes are one", () => {
  expect(resolvePath("//home/dev/../a", true, () => true, posix)).toBe("/home/a");
});

test("letter case counts for nothing on Windows", () => {
  expect(isSamePath(String.raw`c:\users\Dev`, "C:/Users/dev/", win32)).toBe(true);
  expect(isSamePath("/home/Dev", "/home/dev", posix)).toBe(false);
  expect(isInside(String.raw`c:\work\a`, String.raw`C:\Work`, win32)).toBe(true);
  expect(isInside(String.raw`D:\work\a`, String.raw`C:\work`, win32)).toBe(false);
});

test("a pattern holds under any spelling of the project's path", () => {
  const bases = { root: "C:/work/shop", home: "C:/Users/dev", temp: "C:/Temp" };
  const matches = pathMatcher(["secrets/"], bases, { ignoreCase: true });
  expect(matches(resolved(String.raw`\\?\c:\Work\SHOP\secrets\k`), false)).toBe(true);
});

test.each([
  ["C:/work", "cd /c/work/shop && git clean -fdx", "C:/work/shop"],
  ["C:/work", "cd /d && rm -r a", "D:/a"],
  ["C:/work", "rm -r /cygdrive/c/a", "C:/a"],
  ["//server/team/shop", "cd src && rm -r ../a", "//server/team/shop/a"],
])("from %s, %s reaches %s", (cwd, command, path) => {
  const { changes } = analyse(command, startWith([], cwd));
  expect(changes.map((change) => resolved(change.path))).toEqual([path]);
});

test("the search for a project stops at the home folder, and at a ceiling", () => {
  const box = sandbox({
    "users/dev/a/x": "",
    "temp/.hookkit-ceiling": "",
    "temp/a/x": "",
    "b/x": "",
  });
  const search = { home: box.path("users/dev"), markers: [".git"] };
  const found = ["users/dev/a", "temp/a", "b"].map((from) => findProject(box.path(from), search));
  expect(found).toEqual([undefined, undefined, box.root]);
});
