import { isCall } from "../agents/events.ts";
import type { Answer, Reply } from "../agents/wire.ts";
import { attempt } from "../base/errors.ts";
import { receive } from "./exchange.ts";
import { keepFolderAlive } from "./keep-alive.ts";
import type { Outcome } from "./merge.ts";
import { merge, objectionsIn } from "./merge.ts";
import type { HookProcess } from "./process.ts";
import type { Round } from "./round.ts";
import { askAll, hear, openRound } from "./round.ts";
import { usePermission } from "./state/permissions.ts";
import { record, recordVerdict } from "./state/record.ts";

// The way of one event: read it, ask each recipe, merge the answers, act, and reply.

/**
 * Gives the reply for the agent, and never throws. `soFar` gets a way to reply with what is known
 * by then, for a process that ends early: a project's formatter runs in it.
 */
export async function respond(
  hook: HookProcess,
  soFar?: (reply: () => Reply) => void,
): Promise<Reply> {
  const exchange = receive(hook);
  const { agent, payload, moment } = exchange;
  if (!moment) return agent.wire.reply({}, payload, "waiting");
  const round = openRound(hook, { ...exchange, moment });
  const reply = (answer: Answer): Reply => agent.wire.reply(answer, payload, moment);
  keepFolderAlive(hook, exchange.owner);
  soFar?.(() => reply(withoutSecrets(merge(round.outcomes, false), round)));
  await askAll(round);
  const isAllowed = await act(round);
  return reply(finish(withoutSecrets(merge(round.outcomes, isAllowed), round), isAllowed, round));
}

/** What each recipe says, with no effect of hookkit's own. For tests of a recipe. */
export async function outcomesOf(hook: HookProcess): Promise<Outcome[]> {
  const { moment, ...exchange } = receive(hook);
  if (!moment) return [];
  const round = openRound(hook, { ...exchange, moment });
  await askAll(round);
  return round.outcomes;
}

/** Does what the recipes have put off until all had answered. Gives whether a permission was used. */
async function act(round: Round): Promise<boolean> {
  const { builtIn, outcomes, event, shared, exchange } = round;
  let isAllowed = false;
  for (let at = 0; at <= outcomes.length; at += 1) {
    const objections = objectionsIn(outcomes);
    if (!isAllowed && objections.length > 0 && !objections.some(({ final }) => final)) {
      // A permission that cannot be marked as used would hold more than once.
      isAllowed = Boolean(
        event && isCall(event) && attempt(() => usePermission(event, shared, exchange.owner.name)),
      );
    }
    const { deny, keepGoing } = merge(outcomes, isAllowed);
    const { recipe, answer } = outcomes[at] ?? {};
    const selected = builtIn.find(({ name }) => name === recipe);
    if (!deny && !keepGoing && selected && answer?.act) await hear(selected, round, answer.act);
  }
  const { deny, keepGoing } = merge(outcomes, isAllowed);
  for (const { recipe, answer } of deny || keepGoing ? [] : [...outcomes]) {
    const selected = builtIn.find(({ name }) => name === recipe);
    if (selected && answer.observe)
      await hear({ ...selected, isGuard: false }, round, answer.observe);
  }
  return isAllowed;
}

/** Whatever a recipe has to say, the model gets no secret with it. Some agents pass a notice on to the model too. */
function withoutSecrets(answer: Answer, { shared }: Round): Answer {
  const keys = ["deny", "ask", "keepGoing", "tell", "notice"] as const;
  return {
    ...answer,
    ...Object.fromEntries(
      keys.map((key) => [key, answer[key] && shared.secrets.hide(answer[key])]),
    ),
  };
}

/** Writes the log, and adds what the user must hear: the way past a denial, and hookkit's own problems. */
function finish(answer: Answer, isAllowed: boolean, round: Round): Answer {
  const { shared, event, selection, outcomes, decisions } = round;
  const { cli } = shared;
  for (const decision of decisions) record({ ...decision, event }, shared);
  const entry = recordVerdict(answer, outcomes, isAllowed, event, shared);
  const canAllow = answer.deny && entry?.key;
  const notices = [
    answer.notice,
    canAllow && `To let this through once, run: ${cli} allow ${entry.id}`,
    ...selection.problems
      .filter((trouble) => shared.isNews(trouble))
      .map((trouble) => `hookkit: ${trouble}. Restore it with git, or run: hookkit update`),
  ];
  return {
    ...answer,
    deny: canAllow
      ? `${answer.deny?.replace(/\w$/, "$&.")} The user can allow this call.`
      : answer.deny,
    notice: notices.filter(Boolean).join("\n") || undefined,
  };
}
