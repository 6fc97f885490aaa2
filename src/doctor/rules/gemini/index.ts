import { join } from "node:path";
import { DISABLED } from "../../../agents/gemini/sources.ts";
import { vocabulary } from "../../../agents/gemini/vocabulary.ts";
import { FILE } from "../../../agents/gemini/watch.ts";
import { geminiWire as wire } from "../../../agents/gemini/wire.ts";
import { atField } from "../../finding.ts";
import type { Rule } from "../../rule.ts";
import { brokenAnswer } from "../answer-ignored.ts";
import { feedbackExits1 } from "../feedback-exits-1.ts";
import { fieldNeverSent } from "../field-never-sent.ts";
import { fileNeverRead, mistakesIn } from "../file-never-read.ts";
import { guardExits1 } from "../guard-exits-1.ts";
import { timeoutInSeconds } from "./timeout-in-seconds.ts";
import { answers, endlessStop, toolArguments, toolNames } from "./traps.ts";
import { projectVariableQuoting } from "./variable-quoting.ts";

const NEVER_READ = ["settings.local.json", "hooks.json", "hooks/hooks.json"];

const disabledByName: Rule = {
  name: "hooks-switched-off",
  summary: "A setting switches the hooks off",
  check: ({ handlers }) =>
    handlers
      .filter(({ skippedFor }) => skippedFor?.message === DISABLED.message)
      .map((handler) => ({
        severity: "warning",
        at: atField(handler, "name"),
        message: DISABLED.message,
        fix: DISABLED.fix,
      })),
};

export const GEMINI_RULES: Rule[] = [
  fileNeverRead(vocabulary, (workspace) => [
    ...mistakesIn("user", wire.userFolder(workspace), NEVER_READ, FILE),
    ...mistakesIn("project", join(workspace.project, wire.folder), NEVER_READ, FILE),
  ]),
  disabledByName,
  timeoutInSeconds,
  projectVariableQuoting,
  guardExits1(),
  feedbackExits1,
  endlessStop,
  answers,
  toolNames,
  fieldNeverSent,
  toolArguments,
  brokenAnswer,
];
