import { join } from "node:path";
import { rootOf } from "../../../agents/copilot/sources.ts";
import { vocabulary } from "../../../agents/copilot/vocabulary.ts";
import { copilotWire as wire } from "../../../agents/copilot/wire.ts";
import type { Rule } from "../../rule.ts";
import { brokenAnswer } from "../answer-ignored.ts";
import { fileNeverRead, mistakesIn } from "../file-never-read.ts";
import { variableQuoting } from "../variable-quoting.ts";
import { answers, editorToolNames, fields, toolNames } from "./traps.ts";

const NEVER_READ = ["hooks.json", "copilot/hooks.json", "copilot-hooks.json"];
const HOME = "hooks/hooks.json";

export const COPILOT_RULES: Rule[] = [
  fileNeverRead(vocabulary, (workspace) => [
    ...mistakesIn("user", wire.userFolder(workspace), ["hooks.json"], HOME),
    ...mistakesIn("project", join(rootOf(workspace), wire.folder), NEVER_READ, HOME),
  ]),
  variableQuoting,
  answers,
  fields,
  toolNames,
  editorToolNames,
  brokenAnswer,
];
