import type { JsonObject } from "../../base/json.ts";
import type { RuleFinding } from "../../doctor/examine.ts";
import { RULES } from "../../doctor/rules/index.ts";
import { VERSION } from "../../install/package-files.ts";

const LEVELS = { error: "error", warning: "warning", info: "note" };

// In a SARIF message, square brackets make a link and braces a placeholder.
function plain(text: string): string {
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}

export function sarif(
  findings: RuleFinding[],
  pathOf: (finding: RuleFinding) => string,
): JsonObject {
  const rules = RULES.map(({ name, summary }) => ({
    id: name,
    shortDescription: { text: summary },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    level: LEVELS[finding.severity],
    message: { text: plain(`${finding.message}. ${finding.fix}`) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: pathOf(finding).split("/").map(encodeURIComponent).join("/") },
          region: { startLine: finding.line, startColumn: finding.column },
        },
      },
    ],
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "hookkit", version: VERSION, rules } },
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  };
}
