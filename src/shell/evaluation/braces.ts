import { UNKNOWN } from "../../base/marks.ts";
import type { Trace } from "./frame.ts";
import { giveUp } from "./record.ts";

const MAX_RESULTS = 256;

/** Expands `{a,b}` and `{1..3}`. Past the limit, one unknown word stands for the rest. */
export function expandBraces(pattern: string, trace: Trace): string[] {
  const results: string[] = [];
  const pending = [pattern];
  // Short words are worth a few steps even when the budget is gone.
  let free = pattern.length < 200 ? 8 : 1;
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (results.length >= MAX_RESULTS || (free-- <= 0 && !trace.spend(next.length))) {
      giveUp("size", pattern, trace);
      return [...results, UNKNOWN];
    }
    const group = firstGroup(next);
    if (!group) results.push(next);
    else {
      const [before, after] = [next.slice(0, group.start), next.slice(group.end)];
      for (const choice of group.choices.reverse()) pending.push(before + choice + after);
    }
  }
  return results;
}

function firstGroup(text: string): { start: number; end: number; choices: string[] } | undefined {
  // For each open brace: its position, then those of its commas.
  const open: number[][] = [];
  for (const { 0: token, index } of text.matchAll(/\\[\s\S]|[{,}]/g)) {
    if (token === "{") open.push([index]);
    else if (token === ",") open.at(-1)?.push(index);
    else if (token === "}") {
      const cuts = open.pop();
      const start = cuts?.[0];
      if (!cuts || start === undefined) continue;
      const parts = cuts.map((cut, nth) => text.slice(cut + 1, cuts[nth + 1] ?? index));
      const choices = parts.length > 1 ? parts : sequence(parts[0] ?? "");
      if (choices) return { start, end: index + 1, choices };
    }
  }
  return undefined;
}

function sequence(text: string): string[] | undefined {
  const [, from, to] = /^(\d{1,9})\.\.(\d{1,9})$/.exec(text) ?? [];
  if (from === undefined || to === undefined) {
    return /^-?\w+\.\.-?\w+(?:\.\.-?\d+)?$/.test(text) ? [UNKNOWN] : undefined;
  }
  const distance = Number(to) - Number(from);
  const width = from.startsWith("0") ? from.length : 0;
  return Array.from({ length: Math.min(Math.abs(distance), MAX_RESULTS) + 1 }, (_, step) =>
    String(Number(from) + step * Math.sign(distance)).padStart(width, "0"),
  );
}
