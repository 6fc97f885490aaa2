import type { ListedRule } from "../../src/api.ts";
import { type Group, PACKS } from "./packs.ts";
import { type CommandRule, readRule } from "./rule.ts";

export interface Denial extends Omit<Group, "rules"> {
  rule: CommandRule;
  /** None for a rule of the user's. */
  pack?: string;
  /** What `when` asks for, in words. */
  condition?: string;
}

type Lists<Name extends string> = Record<Name, readonly string[]>;

/** The rules that deny: the user's own, then those of each pack that is on. */
export function denialsOf(options: Lists<"deny" | "packs">): Denial[] {
  const own = options.deny
    .map(readRule)
    .map((rule) => ({ rule, reason: rule.reason, instead: "" }));
  const builtIn = options.packs.flatMap((pack) =>
    (PACKS.get(pack) ?? []).flatMap((group) =>
      group.rules
        .split("\n")
        .map(readRule)
        .map((rule) => ({ ...group, rule, pack, condition: rule.reason })),
    ),
  );
  return [...own, ...builtIn];
}

/** A user's rule is shown as it was written, and a pack's as the one command that is meant. */
export function shown({ rule, pack, condition }: Denial, line: string[]): string {
  if (!pack) return rule.text;
  return condition ? `${line.join(" ")} (${condition})` : line.join(" ");
}

export function listedRules(options: Lists<"deny" | "packs" | "allow">): ListedRule[] {
  const listed = (from: string, denial: Denial): ListedRule[] =>
    denial.rule.lines.slice(0, denial.pack ? undefined : 1).map((line) => ({
      from: denial.pack ?? from,
      rule: shown(denial, line),
      reason: `${denial.reason} ${denial.instead}`.trim(),
    }));
  return [
    ...denialsOf(options).flatMap((denial) => listed("deny", denial)),
    ...denialsOf({ deny: options.allow, packs: [] }).flatMap((each) => listed("allow", each)),
  ];
}
