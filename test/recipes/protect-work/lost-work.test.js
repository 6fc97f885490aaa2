import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cases, WINDOWS } from "../../support/sandbox.js";
import { faultIn, outcomeOf, projectIn } from "./scratch.js";
import { STATES } from "./states.js";

// These commands really run, each in a scratch repository of its own, and what is gone afterwards
// judges the guard. A seeded sample keeps this quick. HOOKKIT_ALL_CASES=1 runs every pair.

const ALL = Boolean(process.env.HOOKKIT_ALL_CASES);
const ROWS = cases("protect-work");
const PAIRS = ROWS.flatMap(({ states = [], ...row }) => states.map((state) => ({ ...row, state })));
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 13, numRuns });

const STEPS = [
  "git stash -q",
  "git stash -qu",
  "git stash pop -q",
  "git stash drop -q",
  "git stash clear",
  "git add -A",
  "git commit -qam wip",
  "git reset -q",
  "git reset -q --hard",
  "git reset -q --hard HEAD~1",
  "git checkout -q -- .",
  "git checkout -q spike",
  "git branch -D spike",
  "git clean -qfd",
  "git rm -qr --cached docs",
  "mv src lib",
  "mv notes.md src/app.js",
  "cp README.md docs/guide.md",
  "rm -rf lib",
  "rm -rf src scratch",
  "rm -f notes.md src/app.js",
];

const line = fc
  .array(fc.tuple(fc.constantFrom(" && ", "; "), fc.constantFrom(...STEPS)), {
    minLength: 2,
    maxLength: 4,
  })
  .map((steps) => steps.flat().slice(1).join(""));
const state = fc.constantFrom("modified", "untracked", "stashed", "unpushed", "own", "renamed");

describe.skipIf(WINDOWS)("what really happens", () => {
  test.each(ALL ? PAIRS : sample(fc.constantFrom(...PAIRS), 16))(
    "$command, with work that is $state",
    async ({ command, how, state }) => {
      expect(faultIn(await outcomeOf(command, state), how)).toBeUndefined();
    },
  );

  test.each(sample(fc.tuple(line, state), ALL ? 400 : 16))(
    "undo brings back all that a passed line loses: %s, %s",
    async (command, state) => {
      const { lost, touchedGit } = await outcomeOf(command, state);
      expect({ lost, touchedGit }).toEqual({ lost: [], touchedGit: false });
    },
  );

  test("some commands are denied even in a clean project", async () => {
    const box = await projectIn("clean");
    for (const { command } of ROWS.filter(({ how }) => how === "never")) {
      expect((await box.ask(command)).verdict, command).toBe("deny");
    }
  });

  test("the cases use every state with work in it", () => {
    const used = new Set(PAIRS.map(({ state }) => state));
    expect(Object.keys(STATES).filter((name) => !used.has(name))).toEqual(["clean"]);
  });
});
