import { plural } from "../../base/text.ts";
import type { Severity } from "../../checks/finding.ts";
import type { RuleFinding } from "../../doctor/examine.ts";
import { paint, safe, wrap } from "../output.ts";

const COLOURS = { error: paint.red, warning: paint.yellow, info: paint.blue };

export function textLines(findings: RuleFinding[]): string[] {
  const placeWidth = findings.reduce(
    (most, { line, column }) => Math.max(most, `${line}:${column}`.length),
    0,
  );
  const severityWidth = findings.some(({ severity }) => severity === "warning") ? 7 : 5;
  const indent = placeWidth + severityWidth + 6;
  return findings.flatMap(({ file, line, column, severity, message, rule, fix }, index) => {
    const place = paint.dim(`${line}:${column}`.padEnd(placeWidth));
    const body = wrap(`${safe(message)}  ${rule}`, indent).slice(0, -rule.length) + paint.dim(rule);
    return [
      ...(file === findings[index - 1]?.file ? [] : [paint.underline(safe(file))]),
      `  ${place}  ${COLOURS[severity](severity.padEnd(severityWidth))}  ${body}`,
      `${" ".repeat(indent)}${wrap(safe(fix), indent)}`,
      ...(file === findings[index + 1]?.file ? [] : [""]),
    ];
  });
}

export function summary(findings: RuleFinding[], hooks: number): string {
  const count = (wanted: Severity): number =>
    findings.filter(({ severity }) => severity === wanted).length;
  const counts = (["error", "warning"] as const)
    .filter(count)
    .map((severity) => plural(count(severity), severity));
  if (counts.length === 0) {
    return `${paint.green("✓")} ${hooks > 0 ? `No problems in ${plural(hooks, "hook")}.` : "No hooks here, and no problems."}`;
  }
  const problems = findings.filter(({ severity }) => severity !== "info");
  const mendable = problems.filter(({ repair }) => repair).length;
  const which = mendable < problems.length ? `${mendable} of them` : mendable === 1 ? "it" : "them";
  const among = hooks > 0 ? ` in ${plural(hooks, "hook")}` : "";
  return `${counts.join(" and ")}${among}.${mendable > 0 ? ` \`hookkit doctor --fix\` mends ${which}.` : ""}`;
}
