import type { Rule } from "../../rule.ts";
import { adviceUnseen } from "../advice-unseen.ts";
import { answerIgnored, brokenAnswer } from "../answer-ignored.ts";
import { feedbackExits1 } from "../feedback-exits-1.ts";
import { fieldNeverSent } from "../field-never-sent.ts";
import { guardExits1 } from "../guard-exits-1.ts";
import { stopNeverYields } from "../stop-never-yields.ts";
import { variableQuoting } from "../variable-quoting.ts";
import { denyRuleDoesNothing } from "./deny-rule-does-nothing.ts";
import { emptyUpdatedInput } from "./empty-updated-input.ts";
import { execForm } from "./exec-form.ts";
import { unreadFiles } from "./file-never-read.ts";
import { ifNeverHolds } from "./if-never-holds.ts";
import { noTerminal } from "./no-terminal.ts";
import { notebookPathUnread } from "./notebook-path-unread.ts";
import { reasonOnStdout } from "./reason-on-stdout.ts";
import { pathAfterCd } from "./relative-path.ts";
import { pluginRootOutsidePlugin } from "./variable-never-set.ts";
import { worktreePathUnprinted } from "./worktree-path-unprinted.ts";

export const CLAUDE_RULES: Rule[] = [
  unreadFiles,
  denyRuleDoesNothing,
  ifNeverHolds,
  execForm,
  pathAfterCd,
  variableQuoting,
  pluginRootOutsidePlugin,
  guardExits1(["WorktreeCreate"]),
  feedbackExits1,
  stopNeverYields,
  reasonOnStdout,
  answerIgnored,
  brokenAnswer,
  adviceUnseen,
  emptyUpdatedInput,
  fieldNeverSent,
  notebookPathUnread,
  noTerminal,
  worktreePathUnprinted,
];
