import { join } from "node:path";
import { atField } from "../../../checks/finding.ts";
import type { Rule } from "../../../checks/rule.ts";
import { fileNeverRead, mistakesIn } from "../../../checks/rules/file-never-read.ts";
import { guardExits1 } from "../../../checks/rules/guard-exits-1.ts";
import { variableQuoting } from "../../../checks/rules/variable-quoting.ts";
import { specOf } from "../../../settings/source.ts";
import { vocabulary } from "../vocabulary.ts";
import { FILE } from "../watch.ts";
import { cursorWire as wire } from "../wire.ts";
import { answers, fields, toolNames } from "./traps.ts";

const NEVER_READ = ["hooks.local.json", "hooks/hooks.json", "settings.json"];

const toolAsCommand: Rule = {
  name: "matcher-never-matches",
  summary: "A matcher can never match",
  check: ({ handlers }) =>
    handlers
      .filter((handler) => specOf(handler).matches === "command")
      .filter(({ matcher = "" }) => /^\^?(?:Bash|Shell)\$?$/.test(matcher))
      .map((handler) => ({
        severity: "warning",
        at: atField(handler, "matcher"),
        message: `On ${handler.event} a matcher sees the command's text, and not a tool's name`,
        fix: "Take the matcher out.",
      })),
};

const exitsOne = guardExits1();

/** With `failClosed`, exit 1 does block. */
const exitsOneFailingOpen: Rule = {
  ...exitsOne,
  check: (subject) =>
    exitsOne.check({
      ...subject,
      hooks: subject.hooks.filter(({ handler }) => !handler.fields.failClosed),
    }),
};

export const rules: Rule[] = [
  fileNeverRead(vocabulary, (workspace) => [
    ...mistakesIn("user", wire.userFolder(workspace), NEVER_READ, FILE),
    ...mistakesIn("project", join(workspace.project, wire.folder), NEVER_READ, FILE),
  ]),
  toolAsCommand,
  variableQuoting,
  exitsOneFailingOpen,
  answers,
  fields,
  toolNames,
];
