import { attempt, errorMessage } from "../../base/errors.ts";
import { type Analysis, analyse } from "../../shell/index.ts";
import { type Answer, tellUser } from "../answers.ts";
import { editChanges, startOf } from "../calls.ts";
import type { Context } from "../context.ts";
import type { Call } from "../events.ts";
import type { GuardContext, GuardHook, Objection, RecipeHook } from "../hook.ts";
import { usePermission } from "../state/permissions.ts";
import { inTime } from "./deadline.ts";
import { strandingIn } from "./stranding.ts";
import { tamperingIn } from "./tampering.ts";

// What every guard does around its own judgement.

export function guarding(hook: GuardHook): RecipeHook {
  const before = (call: Call, context: Context): Answer | undefined => {
    // A permission that cannot be marked as used would hold more than once.
    const isAllowed = attempt(() => usePermission(call, hook.recipe.name, context));
    const work = isAllowed ? letThrough : decide;
    try {
      return inTime(context.timeLeft(), () => work(hook, call, withAnalysis(call, context)));
    } catch (error) {
      if (!isAllowed) throw error;
      return allowedDespite(`It could not be judged: ${errorMessage(error)}.`, context);
    }
  };
  return { recipe: hook.recipe, handlers: { ...hook.handlers, before } as RecipeHook["handlers"] };
}

function decide(hook: GuardHook, call: Call, context: GuardContext): Answer | undefined {
  const { name } = hook.recipe;
  const tampering = tamperingIn(call, context);
  if (tampering) {
    const text = `${name}: ${tampering} Only the user may do this. Ask them to.`;
    return { kind: "deny", text, final: true };
  }
  const verdict = strandingIn(name, context) ?? hook.judge(call, context);
  if (!verdict || "kind" in verdict) return verdict;
  return answerTo(verdict, name, context.options.ask && context.wire.asks !== false);
}

/** The guard still looks at an allowed call, to save what it can. It never approves one. */
function letThrough({ judge }: GuardHook, call: Call, context: GuardContext): Answer | undefined {
  const verdict = judge(call, context);
  if (!verdict || "kind" in verdict) return verdict;
  return allowedDespite(verdict.offence, context, verdict.beforePassing?.());
}

function allowedDespite(offence: string, context: Context, news?: string): Answer | undefined {
  context.record({ verdict: "allow", reason: `Let through once, as you allowed. ${offence}` });
  return news === undefined ? undefined : tellUser(news);
}

function withAnalysis(call: Call, context: Context): GuardContext {
  return { ...context, analysis: analysisOf(call, context) } as GuardContext;
}

function analysisOf(call: Call, context: Context): Analysis {
  if (call.kind === "shell") return analyse(call.command, startOf(call, context), call.dialect);
  const changes = call.kind === "edit" ? editChanges(call, context) : [];
  return { runs: [], changes, reads: [], gaveUp: [] };
}

function answerTo(objection: Objection, guard: string, ask: boolean): Answer {
  const offence = `${guard}: ${objection.offence}`;
  if (ask) return { kind: "ask", text: offence, toUser: objection.beforePassing?.() };
  return { kind: "deny", text: `${offence} ${objection.instead}` };
}
