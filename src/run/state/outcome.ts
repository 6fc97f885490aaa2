import { type Answer, alsoTelling } from "../answers.ts";
import type { Context } from "../context.ts";
import type { HookEvent } from "../events.ts";
import type { Decision } from "./log.ts";
import { record } from "./record.ts";

export interface HookOutcome {
  answer: Answer | undefined;
  /** The answer only reports that the hook failed. */
  failed: boolean;
}

const VERDICTS: Partial<Record<Answer["kind"], Decision["verdict"]>> = {
  deny: "deny",
  ask: "ask",
  "keep-going": "block",
};

/** Logs any answer but a pass. A denial then tells the user the way past it. */
export async function recorded(
  { answer, failed }: HookOutcome,
  about: { recipe: string; event: HookEvent | undefined },
  context: Context,
): Promise<Answer | undefined> {
  const verdict = answer && (VERDICTS[answer.kind] ?? (failed ? "failure" : undefined));
  if (!verdict) return answer;
  const allowable = answer.kind === "ask" || (answer.kind === "deny" && !answer.final);
  const reason = answer.text.replace(`${about.recipe}: `, "");
  const entry = await record({ ...about, verdict, reason, allowable }, context);
  if (verdict !== "deny" || !entry?.key) return answer;
  return alsoTelling(answer, `To let this through once, run: hookkit allow ${entry.id}`);
}
