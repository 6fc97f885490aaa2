import { join } from "node:path";
import { vocabulary } from "../../../agents/cursor/vocabulary.ts";
import { FILE } from "../../../agents/cursor/watch.ts";
import { cursorWire as wire } from "../../../agents/cursor/wire.ts";
import { specOf } from "../../../settings/source.ts";
import { atField } from "../../finding.ts";
import type { Rule } from "../../rule.ts";
import { fileNeverRead, mistakesIn } from "../file-never-read.ts";
import { guardExits1 } from "../guard-exits-1.ts";
import { variableQuoting } from "../variable-quoting.ts";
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

export const CURSOR_RULES: Rule[] = [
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
