import { type Analysis, analyse } from "../../shell/index.ts";
import {
  type Answer,
  type Call,
  type Context,
  editChanges,
  type GuardContext,
  type GuardHook,
  type Hook,
  type Objection,
  quoted,
  startOf,
} from "../index.ts";
import { inTime } from "./deadline.ts";
import { changesAGuard } from "./tampering.ts";

// What every guard does around its own judgement. Installed, this is lib/guard.

export function guarding(hook: GuardHook): Hook {
  const before = (call: Call, context: Context): Answer | undefined =>
    inTime(context.timeLeft(), () => decide(hook, call, context));
  return { recipe: hook.recipe, handlers: { ...hook.handlers, before } as Hook["handlers"] };
}

function decide({ recipe, judge }: GuardHook, call: Call, given: Context): Answer | undefined {
  const context = { ...given, analysis: analysisOf(call, given) } as GuardContext;
  const tampering = context.analysis.runs.find(changesAGuard);
  const verdict = tampering
    ? {
        offence: `${quoted(tampering.source)} would remove or change a guard.`,
        instead: "Ask the user to make this change.",
      }
    : judge(call, context);
  if (!verdict || "kind" in verdict) return verdict;
  return answerTo(verdict, recipe.name, context.options.ask);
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
