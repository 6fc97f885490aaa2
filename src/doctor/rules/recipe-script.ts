import { join } from "node:path";
import { attempt } from "../../base/errors.ts";
import { upward } from "../../base/files.ts";
import { readExactly } from "../../base/read-file.ts";
import { FRONT } from "../../install/folder.ts";
import type { Installed } from "../../install/inspect.ts";
import { stopsScripts } from "../../install/support-files.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import type { Finding } from "../finding.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

/** The nearest package.json decides how Node reads a script. */
function startsWrongly({ site }: Installed): boolean {
  const texts = upward(site.folder).map((folder) =>
    attempt(() => readExactly(join(folder, "package.json"))),
  );
  const nearest = texts.find((text) => text !== undefined);
  return nearest !== undefined && stopsScripts(nearest);
}

function hasCrlf(path: string): boolean {
  return attempt(() => readExactly(path))?.includes("\r\n") ?? false;
}

function problemWith(workspace: Workspace, installed: Installed): Omit<Finding, "at"> | undefined {
  const { recipe, script, state, site } = installed;
  const name = shown(workspace, script.worst.path);
  const restore = {
    fix: "Run: hookkit update",
    // Only `update` says how it has settled a conflict in hookkit.json.
    repair: installed.optionsFile?.error
      ? undefined
      : ({ kind: "reinstall", script: script.path } as const),
  } as const;
  if (state === "script missing") {
    const why =
      script.state === state
        ? `${name} is missing`
        : "its entry names a script in another folder, as after a move";
    return { severity: "error", message: `${recipe.name} cannot run: ${why}`, ...restore };
  }
  if (state === "conflicted") {
    const message = `${recipe.name} cannot run: ${name} has a merge conflict`;
    return { severity: "error", message, ...restore };
  }
  if (script.files.some(({ name, path }) => name === FRONT && hasCrlf(path))) {
    const message = `${recipe.name} cannot run: sh cannot read the CRLF line ends of ${FRONT}`;
    return { severity: "error", message, ...restore };
  }
  if (startsWrongly(installed)) {
    const manifest = shown(workspace, join(site.folder, "package.json"));
    return {
      severity: "error",
      message: `${recipe.name} cannot start unless ${manifest} holds {}`,
      ...restore,
    };
  }
  if (state !== "edited") return undefined;
  const isBehindFront =
    script.worst.name !== FRONT && script.files.some(({ name }) => name === FRONT);
  const hint = isBehindFront ? "To keep it and have it see every call, set launcher=node. " : "";
  return {
    severity: "warning",
    message: `${name} was edited`,
    fix: `${hint}To restore it, run: hookkit update --force`,
  };
}

export const recipeScript: Rule = {
  name: "recipe-script",
  summary: "A recipe's script, or a file that it loads, is missing or edited",
  check: ({ workspace, installed }) =>
    installed.flatMap((found) => {
      const problem = problemWith(workspace, found);
      return problem ? { ...problem, at: atEntry(found) } : [];
    }),
};
