import type { Answer } from "../agents/wire.ts";
import { append } from "../base/collections.ts";
import type { RecipeAnswer } from "./recipe.ts";

// Makes one answer of what all recipes said. Nothing here has an effect.

/** What one recipe said, or how it failed. */
export interface Outcome {
  recipe: string;
  answer: RecipeAnswer;
  /** The recipe's objection is put to the user as a question. */
  asks?: boolean;
  /** No permission can lift its objection. */
  final?: boolean;
  /** The answer only reports that the recipe failed. */
  failed?: boolean;
}

export function objectionsIn(outcomes: Outcome[]): Outcome[] {
  return outcomes.filter(({ answer }) => answer.deny ?? answer.ask);
}

/** `isAllowed` says that the user has let this call through. */
export function merge(outcomes: Outcome[], isAllowed: boolean): Answer {
  const objections = objectionsIn(outcomes).filter(({ final }) => final || !isAllowed);
  const isDenied = objections.some(({ asks }) => !asks);
  const joined = (key: "tell" | "notice" | "keepGoing" | "terminal"): string | undefined =>
    [...new Set(outcomes.flatMap(({ answer }) => answer[key] || []))].join("\n") || undefined;
  const tell = clipped(joined("tell"));
  const reasons = reasonsOf(objections, isDenied);
  return {
    // Some agents read nothing beside the reason of a denial.
    deny: isDenied ? [...reasons, tell].filter(Boolean).join("\n") : undefined,
    ask: (!isDenied && reasons.join(" ")) || undefined,
    tell: isDenied ? undefined : tell,
    notice: joined("notice"),
    keepGoing: joined("keepGoing"),
    terminal: joined("terminal"),
    mask: outcomes.find(({ answer }) => answer.mask)?.answer.mask,
  };
}

/** Claude Code and Codex put a longer text in a file, and show the model only its start. */
const MAX_TELL = 9800;

function clipped(text: string | undefined): string | undefined {
  return text && text.length > MAX_TELL
    ? `${text.slice(0, text.lastIndexOf("\n", MAX_TELL) + 1 || MAX_TELL)}… (cut here)`
    : text;
}

/** One line for each reason, with the recipes that gave it. */
function reasonsOf(objections: Outcome[], withAdvice: boolean): string[] {
  const givers = new Map<string, string[]>();
  for (const { recipe, answer } of objections) {
    append(
      givers,
      [answer.deny ?? answer.ask, withAdvice && answer.instead].filter(Boolean).join(" "),
      recipe,
    );
  }
  return Array.from(
    givers,
    ([reason, recipes]) => `${[...new Set(recipes)].join(", ")}: ${reason}`,
  );
}
