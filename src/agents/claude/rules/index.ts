import type { Rule } from "../../../checks/rule.ts";
import { adviceUnseen } from "../../../checks/rules/advice-unseen.ts";
import { answerIgnored } from "../../../checks/rules/answer-ignored.ts";
import { feedbackExits1 } from "../../../checks/rules/feedback-exits-1.ts";
import { fieldNeverSent } from "../../../checks/rules/field-never-sent.ts";
import { guardExits1 } from "../../../checks/rules/guard-exits-1.ts";
import { stopNeverYields } from "../../../checks/rules/stop-never-yields.ts";
import { variableQuoting } from "../../../checks/rules/variable-quoting.ts";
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

export const rules: Rule[] = [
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
  adviceUnseen,
  emptyUpdatedInput,
  fieldNeverSent,
  notebookPathUnread,
  noTerminal,
  worktreePathUnprinted,
];
