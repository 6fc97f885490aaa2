import { join } from "node:path";
import { vocabulary } from "../../../agents/codex/vocabulary.ts";
import { codexWire } from "../../../agents/codex/wire.ts";
import { GIT_ROOT } from "../../../settings/invocation.ts";
import { mention } from "../../code/search.ts";
import { firstIn, isAllRead } from "../../hook.ts";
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

const readsFilePath = mention(/\bfile_path\b/);
/** A script that serves several agents reads the patch too. */
const readsPatch = mention(/["'.]command\b(?! -v)|[{,] ?command ?[,}]|patch|Update File/i);

const filePathNeverSent: Rule = {
  ...fieldNeverSent,
  check: ({ hooks }) =>
    hooks.flatMap((hook) => {
      const { event, matcher = "" } = hook.handler;
      const onEdits = event.endsWith("ToolUse") && /Edit|Write|apply_patch/.test(matcher);
      const isBlind = onEdits && isAllRead(hook) && !firstIn(hook, readsPatch);
      const at = isBlind && firstIn(hook, readsFilePath);
      if (!at) return [];
      return {
        severity: "warning",
        at,
        message: "Codex sends an edit as one patch, with no file_path",
        fix: 'Read the "*** Update File:" lines of tool_input.command.',
      };
    }),
};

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
