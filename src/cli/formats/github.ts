import type { RuleFinding } from "../../doctor/examine.ts";
import { safe } from "../output.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };

// With line breaks and % escaped, text from the repository cannot start a command of its own.
function data(text: string): string {
  return safe(text).replaceAll("%", "%25");
}

function property(text: string): string {
  return data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}

/** A GitHub Actions annotation. `file` is from the repository's root. */
export function annotation(
  { severity, line, column, rule, message, fix }: RuleFinding,
  file: string,
): string {
  const properties = `file=${property(file)},line=${line},col=${column},title=hookkit ${rule}`;
  return `::${COMMANDS[severity]} ${properties}::${data(message)}.%0A${data(fix)}`;
}
