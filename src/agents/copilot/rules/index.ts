import { join } from "node:path";
import type { Rule } from "../../../checks/rule.ts";
import { fileNeverRead, mistakesIn } from "../../../checks/rules/file-never-read.ts";
import { variableQuoting } from "../../../checks/rules/variable-quoting.ts";
import { rootOf } from "../sources.ts";
import { vocabulary } from "../vocabulary.ts";
import { copilotWire as wire } from "../wire.ts";
import { answers, fields, toolNames } from "./traps.ts";

const NEVER_READ = ["hooks.json", "copilot/hooks.json", "copilot-hooks.json"];
const HOME = "hooks/hooks.json";

export const rules: Rule[] = [
  fileNeverRead(vocabulary, (workspace) => [
    ...mistakesIn("user", wire.userFolder(workspace), ["hooks.json"], HOME),
    ...mistakesIn("project", join(rootOf(workspace), wire.folder), NEVER_READ, HOME),
  ]),
  variableQuoting,
  answers,
  fields,
  toolNames,
];
