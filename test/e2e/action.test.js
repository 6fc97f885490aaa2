import fs from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CONFIG, REPO, sandbox, WINDOWS, withRecipe } from "../support/sandbox.js";

const read = (file) => parse(fs.readFileSync(`${REPO}/${file}`, "utf8"));
const action = read("action.yml");
const { with: inputs } = read("templates/doctor.yml").jobs.doctor.steps.at(-1);

test("the workflow template gives the action only inputs that it has", () => {
  expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(Object.keys(inputs)));
});

test.skipIf(WINDOWS)("the action checks a repository with no package.json", async () => {
  const box = withRecipe("protect-files", { "main.py": "" });
  const check = (REQUIRE) =>
    box.run("bash", ["-e", "-c", action.runs.steps.at(-1).run], {
      env: { GITHUB_ACTIONS: "true", GITHUB_ACTION_PATH: REPO, STRICT: "true", REQUIRE },
    });
  const [passed, failed, hostile] = await Promise.all(
    [inputs.require, "protect-files, notify", "$(touch ran)"].map(check),
  );
  expect(passed.code).toBe(0);
  expect(failed).toMatchObject({
    code: 1,
    out: expect.stringMatching(/^::error .*notify is required/m),
  });
  expect([hostile.code, box.has("ran")]).toEqual([2, false]);
});

test.skipIf(WINDOWS)(
  "the action fails on what update would change, and not on no install",
  async () => {
    const box = withRecipe("protect-files");
    box.edit(CONFIG, '"protect-files"', '"git-context": {}, "protect-files"');
    const env = { GITHUB_ACTION_PATH: REPO, STRICT: "false", REQUIRE: "" };
    const [stale, bare] = await Promise.all(
      [box, sandbox()].map((each) =>
        each.run("bash", ["-e", "-c", action.runs.steps.at(-1).run], { env }),
      ),
    );
    expect([stale.code, bare.code]).toEqual([1, 0]);
  },
);
