import type { ListedRule } from "../../src/runtime/index.ts";
import { type Group, PACKS } from "./packs.ts";
import { type Rule, readRule } from "./rule.ts";

export interface Denial extends Omit<Group, "rules"> {
  rule: Rule;
  /** None for a rule of the user's. */
  pack?: string;
  /** The rule, as people are shown it. */
  shown: string;
}

type Lists<Name extends string> = Record<Name, readonly string[]>;

/** The rules that deny: the user's own, then those of each pack that is on. */
export function denialsOf(options: Lists<"deny" | "packs">): Denial[] {
  const own = options.deny
    .map(readRule)
    .map((rule) => ({ rule, shown: rule.text, reason: rule.reason, instead: "" }));
  const builtIn = options.packs.flatMap((pack) =>
    (PACKS.get(pack) ?? []).flatMap((group) =>
      group.rules
        .split("\n")
        .map(readRule)
        .map((rule) => ({ ...group, rule, pack, shown: `${rule.text} ${rule.reason}`.trim() })),
    ),
  );
  return [...own, ...builtIn];
}

export function listedRules(options: Lists<"deny" | "packs" | "allow">): ListedRule[] {
  const listed = (from: string, denials: Denial[]): ListedRule[] =>
    denials
      .filter(({ rule }) => !rule.problem)
      .map((it) => ({
        from: it.pack ?? from,
        rule: it.shown,
        reason: `${it.reason} ${it.instead}`.trim(),
      }));
  const allowed = denialsOf({ deny: options.allow, packs: [] });
  return [...listed("deny", denialsOf(options)), ...listed("allow", allowed)];
}
