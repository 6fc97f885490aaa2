import { join } from "node:path";
import type { Rule } from "../../../checks/rule.ts";
import { adviceUnseen } from "../../../checks/rules/advice-unseen.ts";
import { answerIgnored } from "../../../checks/rules/answer-ignored.ts";
import { feedbackExits1 } from "../../../checks/rules/feedback-exits-1.ts";
import { fieldNeverSent } from "../../../checks/rules/field-never-sent.ts";
import { fileNeverRead, mistakesIn } from "../../../checks/rules/file-never-read.ts";
import { guardExits1 } from "../../../checks/rules/guard-exits-1.ts";
import { relativePath } from "../../../checks/rules/relative-path.ts";
import { stopNeverYields } from "../../../checks/rules/stop-never-yields.ts";
import { GIT_ROOT } from "../../../settings/invocation.ts";
import { vocabulary } from "../vocabulary.ts";
import { codexWire } from "../wire.ts";
import { answerTooLoose } from "./answer-ignored.ts";
import { filePathNeverSent } from "./field-never-sent.ts";

const NEVER_READ = [
  ...["hooks.local.json", "hooks.toml", "hooks/hooks.json"],
  ...["config.local.toml", "config.json", "settings.json"],
];

export const rules: Rule[] = [
  fileNeverRead(vocabulary, (workspace) => [
    ...mistakesIn("user", codexWire.userFolder(workspace), NEVER_READ, "hooks.json"),
    ...mistakesIn("project", join(workspace.project, codexWire.folder), NEVER_READ, "hooks.json"),
  ]),
  // Outside git, Codex loads a project's hooks only when it is started in that very folder.
  relativePath(({ git }) => git && { folder: git.root, spelling: GIT_ROOT }),
  guardExits1(),
  feedbackExits1,
  stopNeverYields,
  answerIgnored,
  answerTooLoose,
  adviceUnseen,
  fieldNeverSent,
  filePathNeverSent,
];
