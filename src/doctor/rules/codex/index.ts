import { join } from "node:path";
import { vocabulary } from "../../../agents/codex/vocabulary.ts";
import { codexWire } from "../../../agents/codex/wire.ts";
import { GIT_ROOT } from "../../../settings/invocation.ts";
import type { Rule } from "../../rule.ts";
import { adviceUnseen } from "../advice-unseen.ts";
import { answerIgnored, brokenAnswer } from "../answer-ignored.ts";
import { feedbackExits1 } from "../feedback-exits-1.ts";
import { fieldNeverSent } from "../field-never-sent.ts";
import { fileNeverRead, mistakesIn } from "../file-never-read.ts";
import { guardExits1 } from "../guard-exits-1.ts";
import { relativePath } from "../relative-path.ts";
import { stopNeverYields } from "../stop-never-yields.ts";
import { answerTooLoose } from "./answer-ignored.ts";
import { filePathNeverSent } from "./field-never-sent.ts";

const NEVER_READ = [
  ...["hooks.local.json", "hooks.toml", "hooks/hooks.json"],
  ...["config.local.toml", "config.json", "settings.json"],
];

export const CODEX_RULES: Rule[] = [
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
  brokenAnswer,
  answerTooLoose,
  adviceUnseen,
  fieldNeverSent,
  filePathNeverSent,
];
