import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { RULE_SUMMARIES } from "../../src/doctor/rules/index.ts";
import { cases, hooks, SETTINGS, sandbox, WINDOWS } from "../support/sandbox.js";
import { findingsIn } from "./examine.js";

// Each file in cases/ gives, for some rules, the projects to report and their look-alikes.
const TABLES = import.meta.glob(["./cases/*.js", "!./cases/projects.js"], { eager: true });
const RULE_CASES = Object.values(TABLES).flatMap((table) => Object.entries(table.default));

const isSerious = ({ severity }) => severity !== "info";
const brief = ({ rule, severity, message, fix }) => ({ rule, severity, message, fix });
const holding = (part) =>
  typeof part === "string" ? expect.stringContaining(part) : expect.stringMatching(part);

test("every rule has cases both ways", async () => {
  const having = (wanted) =>
    new Set(RULE_CASES.filter(([, groups]) => groups.some(wanted)).map(([rule]) => rule));
  const rules = new Set(RULE_SUMMARIES.keys());
  expect(having(({ severity }) => severity)).toEqual(rules);
  expect(having(({ severity }) => !severity)).toEqual(rules);
});

describe.skipIf(WINDOWS).concurrent.each(RULE_CASES)("%s", (rule, groups) => {
  for (const { severity, message, fix, projects, options } of groups) {
    test.each(Object.entries(projects))(`${severity ?? "quiet"}: %s`, async (_name, project) => {
      const findings = (await findingsIn(project, options)).map(brief);
      if (!severity) {
        return expect(findings.filter((one) => one.rule === rule || isSerious(one))).toEqual([]);
      }
      expect(findings).toContainEqual({
        rule,
        severity,
        message: holding(message),
        fix: holding(fix),
      });
      if (severity !== "error") expect(findings.map((one) => one.severity)).not.toContain("error");
    });
  }
});

const EXPECTED = { finding: /error|warning/, noted: /./, error: /error/, warning: /warning/ };

describe
  .skipIf(WINDOWS)
  .concurrent.each(["doctor", "doctor-field", "doctor-variants", "doctor-agents"])(
  "%s.jsonl",
  (name) => {
    test.each(cases(name))("$name: $expect", async ({ files, executable, at, expect: wanted }) => {
      const findings = await findingsIn((box) => {
        for (const [file, text] of Object.entries(files)) box.write(file, text, 0o644);
        for (const file of executable) fs.chmodSync(box.path(file), 0o755);
      });
      if (wanted === "clean") return expect(findings.filter(isSerious).map(brief)).toEqual([]);
      const near = findings.filter(({ file, line }) =>
        at.some((place) => place.file === file && Math.abs((place.line ?? line) - line) <= 1),
      );
      expect(near.map(({ severity }) => severity)).toContainEqual(holding(EXPECTED[wanted]));
      if (wanted === "warning" || wanted === "noted") {
        expect(findings.map(({ severity }) => severity)).not.toContain("error");
      }
    });
  },
);

test.skipIf(WINDOWS)(
  "an absent program is one finding, and in CI only info unless a guard needs it",
  async () => {
    const severities = async (event, line, env) => {
      const box = sandbox({ [SETTINGS]: hooks(event, "Bash", `${line} a`, `${line} b`) });
      return JSON.parse((await box.hookkit("doctor --json", { env })).out).findings.map(
        ({ severity }) => severity,
      );
    };
    expect(await severities("PostToolUse", "absent-tool")).toEqual(["warning"]);
    expect(await severities("PostToolUse", "absent-tool", { CI: "true" })).toEqual(["info"]);
    expect(await severities("PreToolUse", "absent-tool && exit 2; true", { CI: "true" })).toEqual([
      "warning",
    ]);
  },
);
