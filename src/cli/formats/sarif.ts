import { readText } from "../../base/files.ts";
import type { JsonObject } from "../../base/json.ts";
import { sha256 } from "../../base/sha256.ts";
import { VERSION } from "../../base/version.ts";
import type { RuleFinding } from "../../doctor/examine.ts";
import { RULE_SUMMARIES } from "../../doctor/rules/index.ts";
import { packageFile } from "../../install/package-files.ts";

const LEVELS = { error: "error", warning: "warning", info: "note" };

// In a SARIF message, square brackets make a link and braces a placeholder.
function plain(text: string): string {
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}

/** Each rule with its entry in the manual, which ships in the package. */
async function describeRules(): Promise<JsonObject[]> {
  const sections = readText(packageFile("docs/rules.md")).replaceAll("\r", "").split(/^#+ /m);
  return Array.from(RULE_SUMMARIES, ([id, summary]) => {
    const entry = sections.find((section) => section.startsWith(`${id}\n`));
    const markdown = entry?.slice(id.length).trim() ?? summary;
    const text = markdown.replace(/(?<!\w)_|_(?!\w)/g, "");
    return {
      id,
      shortDescription: { text: summary },
      fullDescription: { text: text.split("\n\n")[0]?.replaceAll("\n", " ") },
      help: { text, markdown },
    };
  });
}

/** A fingerprint goes by the text at the place and not by its line, so it holds when lines above it change. */
function fingerprinter(): (finding: RuleFinding) => string {
  const seen = new Map<string, number>();
  return ({ rule, file, at: { text, offset } }) => {
    const start = text
      .slice(offset, offset + 200)
      .split("\n", 1)[0]
      ?.trim();
    const hash = sha256([rule, file, start].join("\0")).slice(0, 16);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${hash}:${seen.get(hash)}`;
  };
}

export async function sarif(
  findings: RuleFinding[],
  uriOf: (finding: RuleFinding) => string,
): Promise<JsonObject> {
  const fingerprintOf = fingerprinter();
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    level: LEVELS[finding.severity],
    message: { text: plain(`${finding.message}. ${finding.fix}`) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: uriOf(finding) },
          region: { startLine: finding.line, startColumn: finding.column },
        },
      },
    ],
    partialFingerprints: { primaryLocationLineHash: fingerprintOf(finding) },
  }));
  const driver = { name: "hookkit", version: VERSION, rules: await describeRules() };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  };
}
