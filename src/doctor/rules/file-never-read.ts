import { basename, join } from "node:path";
import { attempt } from "../../base/errors.ts";
import { readExactly } from "../../base/read-file.ts";
import type { Vocabulary } from "../../settings/vocabulary.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import type { Finding } from "../finding.ts";
import type { Rule, Subject } from "../rule.ts";

/** A file in which people put hooks by mistake. */
export interface MisplacedFile {
  scope: "user" | "project";
  file: string;
  /** Where they belong. */
  home: string;
}

const COMMAND = /\bcommand["']? {0,9}[:=] {0,9}("(?:[^"\\\n]|\\.){0,2000}|.{1,2000})/g;

/** What tells each hook from another, however its file spells it: its event, and its scripts or words. */
function gistsIn(text: string, agent: Vocabulary): string[] {
  const event = String.raw`\b(${Object.keys(agent.events).join("|")})["']? {0,9}(?::\s{0,99}[[{-]|\])`;
  const gists: string[] = [];
  let under: string | undefined;
  for (const [, name, line = ""] of text.matchAll(new RegExp(`${event}|${COMMAND.source}`, "g"))) {
    under = name ?? under;
    const words = line.replaceAll('\\"', "").match(/[\w.-]+/g) ?? [];
    const scripts = words.filter((word) => /\.(?:sh|py|[cm]?[jt]s|rb|ps1)$/.test(word));
    // A command before any event, such as an MCP server's, is no hook.
    if (under && !name) gists.push([under, ...(scripts.length > 0 ? scripts : words)].join(" "));
  }
  return gists;
}

function check(
  subject: Subject,
  agent: Vocabulary,
  { file, home }: MisplacedFile,
): Finding | undefined {
  const { workspace, allSources } = subject;
  // A hook may read the file itself, and a plugin's manifest may name it.
  const isUsed = allSources.some(
    (source) => source.file === file || source.text.includes(`/${basename(file)}`),
  );
  const text = isUsed ? undefined : attempt(() => readExactly(file));
  const commands = gistsIn(text ?? "", agent);
  if (text === undefined || commands.length === 0) return undefined;
  const live = new Set(allSources.flatMap((source) => gistsIn(source.text, agent)));
  const at = { file, text, offset: 0 };
  if (commands.every((gist) => live.has(gist))) {
    const message = `${agent.title} never reads this file, which repeats hooks that it does read`;
    return { severity: "info", at, message, fix: "Delete it, so that nobody edits the wrong one." };
  }
  const message = `${agent.title} takes no hooks from this file, so these never run`;
  return { severity: "error", at, message, fix: `Move them to ${shown(workspace, home)}.` };
}

/** Files in a folder of the agent's that it never reads. Their hooks belong in `home` there. */
export function mistakesIn(
  scope: MisplacedFile["scope"],
  folder: string,
  names: string[],
  home: string,
): MisplacedFile[] {
  return names.map((name) => ({ scope, file: join(folder, name), home: join(folder, home) }));
}

export function fileNeverRead(
  agent: Vocabulary,
  mistakes: (at: Workspace) => MisplacedFile[],
): Rule {
  return {
    name: "file-never-read",
    summary: "Hooks are in a file that the agent never reads",
    check: (subject) =>
      mistakes(subject.workspace)
        .filter(({ scope }) => subject.covers(scope))
        .flatMap((mistake) => check(subject, agent, mistake) ?? []),
  };
}
