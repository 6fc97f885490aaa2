import { structuredPatch } from "diff";
import { actionOf, type FileChange, type Plan } from "../install/plan/plan.ts";
import { shown, type Workspace } from "../settings/workspace.ts";
import { paint, print, safe } from "./output.ts";

/** Prints a plan: settings and options as diffs, and other files by name. */
export function printPlan(workspace: Workspace, { files }: Plan): void {
  const isText = ({ role }: FileChange): boolean => role === "settings" || role === "options";
  for (const change of [...files.filter((file) => !isText(file)), ...files.filter(isText)]) {
    const verb = change.before === change.after && change.executable ? "chmod " : actionOf(change);
    print(`${paint.bold(verb)} ${safe(shown(workspace, change.path))}`);
    if (isText(change)) print(diffOf(change).join("\n"));
  }
  if (files.length > 0) print("");
}

export function diffOf({
  before = "",
  after = "",
}: Pick<FileChange, "before" | "after">): string[] {
  const { hunks } = structuredPatch("", "", before, after, "", "", { context: 3 });
  return hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    paint.cyan(
      `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
    ),
    ...lines.map((line) => {
      const text = line.replace(/\r$/, "").split("\t").map(safe).join("\t");
      if (line.startsWith("+")) return paint.green(text);
      return line.startsWith("-") ? paint.red(text) : text;
    }),
  ]);
}
