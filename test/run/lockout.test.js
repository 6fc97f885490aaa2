import { describe, expect, test } from "vitest";
import { bash, CONFIG, configWith, FOLDER, hooks, SETTINGS, sandbox } from "../support/sandbox.js";

// Every command here is only text on the hook's stdin. Any guard would do.

const ENTRY = hooks("PreToolUse", "Bash", `sh "${FOLDER}/run"`);
const SCRIPTS = { [`${FOLDER}/run`]: "# new\n", [`${FOLDER}/runtime`]: "" };
const OPTIONS = { [CONFIG]: configWith({ "block-rm-rf": { allow: ["*"] } }) };

function project(committed, loose = {}) {
  const box = sandbox({ "src/a": "", ...OPTIONS, ...committed });
  box.commit();
  for (const [file, text] of Object.entries(loose)) box.write(file, text);
  return box;
}
const locksOut = async (box, command) =>
  ((await box.judge("block-rm-rf", bash(command))).text ?? "").includes("take away the scripts");

describe("over an entry that is committed without its scripts", () => {
  test.each([
    ["git stash -u", true],
    ["git stash push --include-untracked -m wip", true],
    ["cd src && git stash save -a wip", true],
    ["git stash -u -- .agents", true],
    ["git clean -fd", true],
    ["git stash", false],
    ["git stash pop", false],
    ["git stash push -u src", false],
    ["git stash show -u", false],
    ["git clean -nd", false],
    ["git clean -fdX", false],
    ["cd src && git clean -fd", false],
  ])("%s: %s", async (command, expected) => {
    expect(await locksOut(project({ [SETTINGS]: ENTRY }, SCRIPTS), command)).toBe(expected);
  });
});

test.each([
  ["all is committed", { [SETTINGS]: ENTRY, ...SCRIPTS }, {}, [false, false]],
  ["nothing is committed", {}, { [SETTINGS]: ENTRY, ...SCRIPTS }, [false, false]],
  [
    "the settings have gained the entry",
    { [SETTINGS]: {} },
    { [SETTINGS]: ENTRY, ...SCRIPTS },
    [false, true],
  ],
  [
    "an update is not committed",
    { [SETTINGS]: ENTRY, [`${FOLDER}/run`]: "# old\n", [`${FOLDER}/runtime`]: "// old\n" },
    SCRIPTS,
    [false, false],
  ],
])("a stash and a clean, when %s", async (_state, committed, loose, expected) => {
  const box = project(committed, loose);
  expect([await locksOut(box, "git stash -u"), await locksOut(box, "git clean -fd")]).toEqual(
    expected,
  );
});

test("the worktree that the hooks run from cannot be removed, and any other can", async () => {
  const box = sandbox({}, { git: false, folder: "fix" });
  box.git("init", "-q", "../main");
  box.git("-C", "../main", "commit", "-q", "--allow-empty", "-m", "first");
  for (const name of ["fix", "other"])
    box.git("-C", "../main", "worktree", "add", "-q", `../${name}`);
  box.configure({});
  const commands = [
    "git worktree remove .",
    "git -C ../main worktree remove -f fix",
    "git worktree remove ../other",
  ];
  expect(await Promise.all(commands.map((command) => locksOut(box, command)))).toEqual([
    true,
    true,
    false,
  ]);
});
