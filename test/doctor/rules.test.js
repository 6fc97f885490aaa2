import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { RULES } from "../../src/doctor/rules/index.ts";
import { cases, sandbox, WINDOWS } from "../support/sandbox.js";
import { RULE_CASES } from "./rule-cases.js";

async function findingsIn(project, args) {
  const isFiles = typeof project === "object";
  const box = sandbox(isFiles ? project : {}, { folder: "app" });
  if (!isFiles) await project(box);
  return box.findings(args);
}

test("every rule has cases both ways", () => {
  const complete = Object.entries(RULE_CASES).filter(
    ([, { clean, error, warning, info }]) => clean && (error || warning || info),
  );
  expect(complete.map(([name]) => name).sort()).toEqual(RULES.map(({ name }) => name).sort());
});

describe.skipIf(WINDOWS).concurrent.each(Object.entries(RULE_CASES))(
  "%s",
  (rule, { args, ...groups }) => {
    const rows = Object.entries(groups).flatMap(([severity, projects]) =>
      projects.map((project, index) => [severity, index, project]),
    );
    test.each(rows)("%s %i", async (severity, _index, project) => {
      const findings = await findingsIn(project, args);
      if (severity === "clean") return expect(findings).toEqual([]);
      expect(findings.map((finding) => `${finding.severity} ${finding.rule}`)).toContain(
        `${severity} ${rule}`,
      );
      if (severity !== "error") {
        expect(findings.filter((finding) => finding.severity === "error")).toEqual([]);
      }
    });
  },
);

describe.skipIf(WINDOWS).concurrent("the labelled projects", () => {
  test.each(cases("doctor"))(
    "$name: $expect",
    async ({ files, executable, at, expect: wanted }) => {
      const findings = await findingsIn((box) => {
        for (const [name, text] of Object.entries(files)) box.write(name, text, 0o644);
        for (const name of executable) fs.chmodSync(box.path(name), 0o755);
      });
      if (wanted === "clean") return expect(findings).toEqual([]);
      const near = findings.filter(({ file, line }) =>
        at.some((place) => place.file === file && Math.abs((place.line ?? line) - line) <= 1),
      );
      expect(near.map(({ severity }) => severity)).toContainEqual(
        wanted === "finding" ? expect.stringMatching(/error|warning/) : wanted,
      );
      if (wanted === "warning") {
        expect(findings.map(({ severity }) => severity)).not.toContain("error");
      }
    },
  );
});
