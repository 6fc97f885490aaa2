import { plural } from "../../base/text.ts";
import { byCause, type Examination, type RuleFinding } from "../../doctor/examine.ts";
import type { Severity } from "../../doctor/finding.ts";
import { OVERRIDES_FILE } from "../../doctor/overrides.ts";
import { paint, safe, wrap } from "../output.ts";

const COLOURS = { error: paint.red, warning: paint.yellow, info: paint.blue };
const MAX_PLACES = 3;

/** What loosens a required guard is part of the answer to `--require`, and a recipe that is off is easy to miss. */
export function isShownUnasked({ severity, rule }: RuleFinding): boolean {
  return (
    severity !== "info" || ["required-recipe", "recipe-paused", "recipe-not-loaded"].includes(rule)
  );
}

function otherPlaces(first: RuleFinding, others: RuleFinding[]): string {
  const named = others
    .slice(0, MAX_PLACES)
    .map(({ file, line, column }) => `${file === first.file ? "" : `${file}:`}${line}:${column}`);
  const more = others.length - named.length;
  return `Also at ${named.join(", ")}${more > 0 ? ` and ${more} more (--json lists all)` : ""}.`;
}

/** Each cause once, under the file of its first place. */
export function textLines(findings: RuleFinding[]): string[] {
  const groups = byCause(findings);
  const placeWidth = groups.reduce(
    (most, [{ line, column }]) => Math.max(most, `${line}:${column}`.length),
    0,
  );
  const severityWidth = findings.some(({ severity }) => severity === "warning") ? 7 : 5;
  const indent = placeWidth + severityWidth + 6;
  const below = (text: string): string => " ".repeat(indent) + wrap(safe(text), indent);
  return groups.flatMap(([first, ...others], index) => {
    const { file, line, column, severity, rule, fix, cause } = first;
    const differ = others.some(({ message }) => message !== first.message);
    const message = (differ && cause) || first.message;
    const place = paint.dim(`${line}:${column}`.padEnd(placeWidth));
    const body = wrap(`${safe(message)}  ${rule}`, indent).slice(0, -rule.length) + paint.dim(rule);
    return [
      ...(file === groups[index - 1]?.[0].file ? [] : [paint.underline(safe(file))]),
      `  ${place}  ${COLOURS[severity](severity.padEnd(severityWidth))}  ${body}`,
      ...(differ ? [below(`Here: ${first.message}.`)] : []),
      below(fix),
      ...(others.length > 0 ? [paint.dim(below(otherPlaces(first, others)))] : []),
      ...(file === groups[index + 1]?.[0].file ? [] : [""]),
    ];
  });
}

function verdict(findings: RuleFinding[], hooks: number): string {
  const causes = byCause(findings.filter(({ severity }) => severity !== "info"));
  if (causes.length === 0) {
    const none =
      hooks > 0 ? `No problems in ${plural(hooks, "hook")}.` : "No hooks here, and no problems.";
    return `${paint.green("✓")} ${none}`;
  }
  const count = (wanted: Severity): number =>
    causes.filter(([{ severity }]) => severity === wanted).length;
  const counts = (["error", "warning"] as const)
    .filter(count)
    .map((severity) => plural(count(severity), severity));
  const fixable = causes.filter((group) => group.every(({ repair }) => repair)).length;
  const which = fixable < causes.length ? `${fixable} of them` : fixable === 1 ? "it" : "them";
  const among = hooks > 0 ? ` in ${plural(hooks, "hook")}` : "";
  const offer = fixable > 0 ? ` \`hookkit doctor --fix\` fixes ${which}.` : "";
  return `${counts.join(" and ")}${among}.${offer}`;
}

/** `hidden` are the findings that were not printed. */
export function summary(
  { findings, switchedOff }: Examination,
  hooks: number,
  hidden: RuleFinding[],
): string {
  const notes = byCause(hidden).length;
  return [
    verdict(findings, hooks),
    ...(notes > 0
      ? [`${plural(notes, "info note")}: --info shows ${notes > 1 ? "them" : "it"}.`]
      : []),
    ...(switchedOff > 0 ? [`${switchedOff} switched off in ${OVERRIDES_FILE}.`] : []),
  ].join(" ");
}
