import { isObject } from "../base/json.ts";
import type { OptionSpec, OptionSpecs, Options } from "./public.ts";

/** The keys of a recipe's section that say where it runs. They are no options of its own. */
export const SECTION_KEYS = ["agents", "matcher", "perAgent"];

/** For recipes that run a project's code. Only the user and the local scope can set it. */
export const OUTSIDE_SANDBOX = {
  outsideSandbox: {
    type: "boolean",
    default: false,
    summary:
      "Run it with your full rights, though the agent is sandboxed. User and local scope only",
  },
} as const satisfies OptionSpecs;

/** A guard's lists of what to stop. A person's own adds to the project's, which the team may extend later. */
export function listsThatAddUp(recipe: { isGuard: boolean; options: OptionSpecs }): string[] {
  return Object.entries(recipe.isGuard ? recipe.options : {}).flatMap(([key, spec]) =>
    spec.type === "list" && !spec.loosens && !spec.choices ? key : [],
  );
}

export function expectation(spec: OptionSpec): string {
  if (spec.type === "integer") {
    const range = spec.max === undefined ? "" : ` from ${spec.min ?? 0} to ${spec.max}`;
    return `a whole number${range}`;
  }
  if (spec.type === "boolean" && spec.choices) return `true, false or ${spec.choices.join(" or ")}`;
  if (spec.type === "text" && spec.choices) return spec.choices.join(" or ");
  return { boolean: "true or false", text: "a string", list: "a list of strings" }[spec.type];
}

export function fits(spec: OptionSpec, value: unknown): boolean {
  switch (spec.type) {
    case "boolean":
      return typeof value === "boolean" || Boolean(spec.choices?.includes(value as string));
    case "integer":
      return (
        Number.isInteger(value) &&
        Number(value) >= (spec.min ?? -Infinity) &&
        Number(value) <= (spec.max ?? Infinity)
      );
    case "text":
      return typeof value === "string" && (spec.choices?.includes(value) ?? true);
    case "list":
      return Array.isArray(value) && value.every((item) => typeof item === "string");
  }
}

/** What is wrong with a recipe's section of hookkit.json. */
export function optionProblems(
  specs: OptionSpecs,
  stored: unknown = {},
): { key?: string; problem: string }[] {
  if (!isObject(stored)) return [{ problem: "its options must be an object" }];
  return Object.entries(stored).flatMap(([key, value]) => {
    const spec = Object.hasOwn(specs, key) ? specs[key] : undefined;
    if (SECTION_KEYS.includes(key)) return [];
    if (!spec) return { key, problem: `it has no option ${JSON.stringify(key)}` };
    return fits(spec, value) ? [] : { key, problem: `"${key}" must be ${expectation(spec)}` };
  });
}

/** The stored values that fit, over the defaults. */
export function withDefaults<Specs extends OptionSpecs>(
  specs: Specs,
  stored: unknown = {},
): Options<Specs> {
  const entries = Object.entries(specs).map(([key, spec]) => {
    const value = isObject(stored) ? stored[key] : undefined;
    return [key, fits(spec, value) ? value : spec.default];
  });
  return Object.fromEntries(entries);
}
