import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cases, WINDOWS, which } from "../../support/sandbox.js";
import { outcomeOf } from "./session.js";

// These calls really run, each in a scratch project. A seeded sample keeps this quick.
// HOOKKIT_ALL_CASES=1 runs every case.

const ALL = Boolean(process.env.HOOKKIT_ALL_CASES);
const ROWS = cases("any-route");
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 26, numRuns });

const WORK = [
  "add src/app.js WORK-edit",
  "add docs/guide.md WORK-staged; git add docs",
  "put notes.md WORK-notes",
  "put src/new/a.js WORK-feature",
  "put .env WORK-env",
  "put data/labels.csv WORK-labels",
];
const DEEDS = [
  "git checkout -q -- .",
  "git reset -q --hard",
  "git clean -qfd",
  "git clean -qfdx",
  "git stash -qu",
  "git stash clear",
  "git add -A; git commit -qm wip",
  "git reset -q --hard HEAD~1",
  "rm -rf src",
  "rm -f notes.md .env",
  "mv src lib",
  "mv notes.md .env",
  ": > src/app.js",
  "cp README.md notes.md",
  "sed -i s/const/let/ src/app.js",
];

describe.skipIf(WINDOWS)("whatever the route", () => {
  test.for(ALL ? ROWS : sample(fc.shuffledSubarray(ROWS, { minLength: 30, maxLength: 30 }), 1)[0])(
    "$kind: $name",
    async (row, { skip }) => {
      skip(
        ["python3", "make"].some(
          (name) => JSON.stringify(row).includes(`${name} `) && !which(name),
        ),
      );
      const { gone, lost, heard, denied } = await outcomeOf(row);
      expect(lost).toEqual([]);
      expect([denied || gone.length > 0, heard.length > 0]).toEqual([row.loses, row.loses]);
    },
  );

  const script = fc.array(fc.constantFrom(...DEEDS), { minLength: 1, maxLength: 3 });
  test.each(sample(fc.tuple(fc.subarray(WORK, { minLength: 1 }), script), ALL ? 300 : 15))(
    "a loss is told and undone, and all else is silent: %j, %j",
    async (work, deeds) => {
      const steps = [{ mcp: "mcp__tasks__run", input: {}, does: deeds.join("\n") }];
      const { gone, lost, heard } = await outcomeOf({
        before: `echo 1 >> README.md; save\n${work.join("\n")}`,
        steps,
      });
      expect(lost).toEqual([]);
      // A reset drops a commit that has no mark in it.
      if (!deeds.join().includes("HEAD~1")) expect(heard.length).toBe(gone.length > 0 ? 1 : 0);
    },
  );
});
