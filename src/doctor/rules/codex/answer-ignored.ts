import { once } from "../../../base/collections.ts";
import { specOf } from "../../../settings/source.ts";
import { behaviourOf, plainText } from "../../code/behaviour.ts";
import { askingPlace, blockingExit } from "../../code/blocking.ts";
import type { Script } from "../../code/script.ts";
import { mention } from "../../code/search.ts";
import type { Finding } from "../../finding.ts";
import { firstIn, type Hook, heardScripts, isAllRead } from "../../hook.ts";
import type { Rule } from "../../rule.ts";
import { answerIgnored } from "../answer-ignored.ts";

/** A script that tells Codex apart may answer it differently. */
const knowsCodex = mention(/["' =-]codex\b|\bis_?codex|turn_id/i);

function asks(hook: Hook): Finding | undefined {
  const at = hook.handler.event === "PreToolUse" && firstIn(hook, askingPlace);
  if (!at || firstIn(hook, knowsCodex)) return undefined;
  const message = "Codex cannot ask: it ignores this answer, and runs the tool";
  return { severity: "warning", at, message, fix: 'Answer "deny" instead.' };
}

const REPORTS =
  /^(?:git (?:status|log|diff --stat)|date|ls|pytest|cargo test|go test|(?:npm|pnpm|yarn) (?:run )?test)(?: |$)/;

const reportingCommand = once((script: Script) =>
  behaviourOf(script).speakers.find(
    ({ step, at }) => !at.handler && REPORTS.test(step.command?.words.slice(0, 4).join(" ") ?? ""),
  ),
);

/** One that serves several events, or has subcommands, may print its text for another. */
function hasOtherUses(script: Script): boolean {
  return Boolean(takesArguments(script) ?? (asksWhichEvent(script) && namesOtherEvent(script)));
}
const takesArguments = mention(/argparse|\bargv\b|case "?\$\{?1/);
const asksWhichEvent = mention(/hook_event_name/);
const namesOtherEvent = mention(/SessionStart|PromptSubmit|ToolUse|\belse\b|\*\)/);

function textAtStop(hook: Hook): Finding | undefined {
  if (specOf(hook.handler).role !== "stop") return undefined;
  const scripts = heardScripts(hook).filter((script) => !hasOtherUses(script));
  const print = firstIn({ scripts }, plainText) ?? firstIn({ scripts }, reportingCommand);
  if (!print) return undefined;
  const message = `Codex takes no plain text on ${hook.handler.event}, and reports the hook as failed`;
  const fix = 'Print nothing, or {"systemMessage": …}.';
  return { severity: "warning", at: print.at, message, fix };
}

const mayExplain = mention(
  /&2|stderr|console\.(?:error|warn)|logg(?:ing|er)\.|\|\| {0,4}exit 2|\bwarn /i,
);

function blockWithoutReason(hook: Hook): Finding | undefined {
  const exit = isAllRead(hook) && !firstIn(hook, mayExplain) && firstIn(hook, blockingExit);
  if (!exit) return undefined;
  const message = "In Codex, exit 2 blocks only with a reason on stderr, and this prints none";
  return { severity: "warning", at: exit.at, message, fix: "Print the reason to stderr first." };
}

/** Answers that other agents take, and that Codex counts as a failed hook. */
export const answerTooLoose: Rule = {
  ...answerIgnored,
  check: ({ hooks }) =>
    hooks.flatMap((hook) =>
      [asks, textAtStop, blockWithoutReason].flatMap((find) => find(hook) ?? []),
    ),
};
