import { describe, expect, test } from "vitest";
import { endingBefore, readGit } from "../../src/shell/index.ts";
import { analysed, short } from "./start.js";

const runOf = (command, name, paths) =>
  analysed(command, paths).runs.find((run) => run.name === name);

describe("where it gave up", () => {
  test.each([
    ["ls | wc -l && for x in a b; do echo $x; done", []],
    ["if true; then echo 'a", ["syntax"]],
    ["bash -c 'echo (('", ["syntax"]],
    [`${"sudo ".repeat(40)}ls`, ["depth"]],
    ["f() { f; }; f", ["depth"]],
    ["echo {1..20}{1..20}", ["size"]],
    [`a=xxxxxxxx; ${"a=$a$a; ".repeat(30)}`, ["size"]],
  ])("%s", (command, causes) => {
    expect(analysed(command).gaveUp.map(({ cause }) => cause)).toEqual(causes);
  });
});

describe("a run", () => {
  test.each([
    ["A=1 b", { A: "1" }],
    ["env A=1 sudo B=2 b", { A: "1", B: "2" }],
    ["export A=1; declare -x B=2; sh -c b", { A: "1", B: "2" }],
    ["A=1; b", {}],
    ["A=1 a; b", {}],
    ["(export A=1); b", {}],
  ])("has the variables of %s", (command, variables) => {
    expect(runOf(command, "b").variables).toEqual(variables);
  });

  test.each(["b <<< hi", "b <<E\nhi\nE", "echo hi | sudo b", "echo hi | cat | b"])(
    "has the input of %s",
    (command) => expect(runOf(command, "b").input.text()).toBe("hi\n"),
  );

  test.each([
    ['b "$A" ${B:0:4} ${C:-x}', ["A", "B", "C"]],
    ["b ${#A} ${B:+x} $(a $C) > $D", []],
    ["A=$B; sudo b $A", ["A", "B"]],
    ["A=1; b $A", []],
    ["b <<E\n$A\nE", ["A"]],
    ["for x in $A; do b $x; done", ["x", "A"]],
    ['f() { b "$1"; }; f "$A"', ["A"]],
    ['sh -c "a; b $A"', ["A"]],
    ["X=$A b; env X=$A b", []],
    ["n=A; b ${!n}", ["A"]],
  ])("expands the variables of %j", (command, names) => {
    const { runs } = analysed(command);
    expect(runs.filter(({ name }) => name === "b").flatMap((run) => run.expands)).toEqual(names);
  });

  test("$(< file) is a run of cat", () => {
    expect(runOf("b $(< .env)", "cat").input.file).toBe("/app/.env");
  });

  test("knows the file or the runs that feed it", () => {
    expect(runOf("b < .env", "b").input.file).toBe("/app/.env");
    expect(runOf("a | b", "b").input.pipe.writers).toMatchObject([{ name: "a" }]);
  });

  test.each([
    ["a", { to: "conversation" }],
    ["a 2>/dev/null", { to: "conversation" }],
    ["x=$(a >&2)", { to: "conversation" }],
    ["a &>/dev/null", { to: "nowhere" }],
    ["a 2>/dev/null >&2", { to: "nowhere" }],
    ["{ sudo a; } >> out", { to: "file", path: "/app/out" }],
    ["sh -c a | b", { to: "pipe", readers: [{ name: "b" }] }],
    ["a >/dev/stdout | b", { to: "pipe" }],
    ["T=$(a) b", { to: "capture", variable: "T", readers: [] }],
    ['b "x$(a)"', { to: "capture", readers: [{ name: "b" }] }],
    ["b <(a)", { to: "capture", readers: [{ name: "b" }] }],
  ])("knows where the output of %s goes", (command, output) => {
    expect(runOf(command, "a").output).toMatchObject(output);
  });

  test("knows what started it", () => {
    expect(runOf("sudo sh -c 'a; b'", "b")).toMatchObject({
      parent: { name: "sh", parent: { name: "sudo", parent: undefined } },
    });
  });

  test.each([
    ["a; b", undefined, true],
    ["a | b", undefined, true],
    ["a && b", "success", false],
    ["a && c && (d; b)", "success", false],
    ["sudo a && b", "success", false],
    ["(cd x && a) && b", "success", false],
    ["a || b", "failure", false],
    ["a && c || b", undefined, false],
    ["a || c && b", undefined, false],
    ["a | c && b", undefined, false],
    ["! a && b", undefined, false],
    ["if a; then b; fi", "success", false],
    ["if a; then c; else b; fi", "failure", false],
    ["a || exit 1; b", "success", false],
    ["a || true; b", undefined, true],
    ["set -euo pipefail; a; b", "success", false],
    ["set -e; set +e; a; b", undefined, false],
    ["a; if c; then exit; fi; b", undefined, false],
    ["a; for x in $X; do b; done", undefined, false],
  ])("is chained in %s", (command, ending, certain) => {
    const { runs } = analysed(command, ["x/"]);
    const [a, b] = ["a", "b"].map((name) => runs.find((run) => run.name === name));
    expect([endingBefore(b, a), b.certain]).toEqual([ending, certain]);
  });

  test("can list the items that it stands for", () => {
    const cat = runOf("find . -name '*.key' -exec cat {} +", "cat", ["a/b.key", "c"]);
    expect(cat.items()).toEqual(["./a/b.key"]);
  });
});

describe("a change", () => {
  test("has its run, and one order with the runs", () => {
    const { runs, changes } = analysed("a > x; sudo rm y");
    expect(changes.map(({ run }) => run.name)).toEqual(["a", "rm"]);
    const steps = [...runs, ...changes].sort((one, other) => one.order - other.order);
    expect(steps.map((step) => step.name ?? short(step.path))).toEqual("x a sudo rm y".split(" "));
  });

  test.each([
    ["a > x", false],
    ["a >> x", true],
    ["a | tee x", false],
    ["a | tee -a x", true],
    [`python -c 'open("x", "a")'`, true],
    [`node -e 'fs.appendFileSync("x", "")'`, true],
  ])("of %s appends: %s", (command, append) => {
    expect(Boolean(analysed(command).changes[0].append)).toBe(append);
  });
});

describe("without superseded changes, a find is judged by what it matches", () => {
  const disk = ["a/x.pyc", "a/x.py", "a/__pycache__/y.pyc", "empty/"];
  const left = (command, paths = disk) =>
    analysed(command, paths)
      .changes.filter(({ superseded, action }) => !superseded && action === "delete")
      .map(({ path }) => short(path));

  test.each([
    ["find . -name '*.pyc' -delete", ["a/x.pyc", "a/__pycache__/y.pyc"]],
    ["find . -name __pycache__ -exec rm -rf {} +", ["a/__pycache__"]],
    ["find . -name __pycache__ -print0 | xargs -0 rm -rf", ["a/__pycache__"]],
    ["rm -r $(find . -name __pycache__)", ["a/__pycache__"]],
    ["find . -name absent -delete", []],
    ["find . -type d -empty -delete", ["empty"]],
    ["find . ! -mtime -1 -name x.py -delete", ["a/x.py"]],
    ["echo > log; find . -name x.py -delete", ["a/x.py"]],
    ["echo a/x.py | xargs rm", ["a/x.py"]],
    ["find . -mtime +1 -delete", ["…"]],
    ["find $X -name '*.o' -delete", ["…/…"]],
    ["mv a/x.py b.o; find . -name '*.o' -delete", ["…"]],
    ["cat list | xargs rm", ["…"]],
    ["find . -name x.py | sort -r | xargs rm", ["a/x.py"]],
    ['find . -name "$X" -delete', ["…"]],
    ["find . -name x.py -printf '%h\\n' | xargs rm -r", ["…", "x.py", "a/x.py"]],
    ["find . -name a -prune -o -name x.py -delete", ["a/x.py"]],
    ["find a -name x.py ! -exec b {} ';' -delete", ["a/x.py"]],
    ["echo | xargs rm -r a", ["a", "…"]],
    ["echo a,b | xargs -d, rm", ["…", "a,b"]],
    ['echo a,b | while read -d, f; do rm "$f"; done', ["…"]],
  ])("%s", (command, paths) => expect(left(command)).toEqual(paths));

  test("a first find with many matches leaves a second one exact", () => {
    const many = Array.from({ length: 300 }, (_, nth) => `a/${nth}.pyc`);
    const paths = left("find . -name '*.pyc' -delete; find . -name a -delete", many);
    expect(paths).toEqual([...many, "a"]);
  });

  test("node_modules is not searched, so it may hold the name", () => {
    expect(left("find . -name '*.o' -delete", ["node_modules/a/b"])).toEqual([
      "node_modules/…/*.o",
    ]);
  });
});

test.each([
  ["a < x", "redirection"],
  ["echo $(< x)", "redirection"],
  [". ./x", "source"],
  [`python3 -c 'print(open("x").read())'`, "code"],
  [`python3 -c 'Path("x").read_text()'`, "code"],
  [`node -p 'require("fs").readFileSync("x", "utf8")'`, "code"],
  [`ruby -e 'puts File.read("x")'`, "code"],
])("%s reads x", (command, by) => {
  expect(analysed(command).reads.map((read) => [short(read.path), read.by])).toEqual([["x", by]]);
});

test("a git line is split at its subcommand", () => {
  const line = "GIT_DIR=g git -C a -C b -c Core.X=1 --no-pager -c 'alias.r=reset --hard' r HEAD";
  const git = readGit(runOf(line, "git"));
  expect(git).toMatchObject({ folder: "/app/a/b", gitDir: "/app/a/b/g", subcommand: "reset" });
  expect([git.args, git.config.get("core.x")]).toEqual([["--hard", "HEAD"], "1"]);
});
