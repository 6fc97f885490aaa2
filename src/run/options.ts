import { isObject } from "../base/json.ts";

interface Described {
  summary: string;
  /** It makes a guard deny less. */
  loosens?: boolean;
  /** The only values that a text, or a list's items, can have. */
  choices?: readonly string[];
  /** The list holds path patterns. */
  paths?: boolean;
  /** What is wrong with a text or a list's item, for `add` and doctor. Hooks do not ask. */
  check?(value: string): string | undefined;
}

export type OptionSpec = Described &
  (
    | { type: "boolean"; default: boolean }
    | { type: "integer"; default: number; min: number; max: number }
    | { type: "text"; default: string }
    | { type: "list"; default: readonly string[] }
  );

export type OptionSpecs = Record<string, OptionSpec>;

interface ValueTypes {
  boolean: boolean;
  integer: number;
  text: string;
  list: readonly string[];
}

export type Options<Specs extends OptionSpecs = OptionSpecs> = {
  [Key in keyof Specs]: ValueTypes[Specs[Key]["type"]];
};

export const OPTIONS_FILE = "hookkit.json";

export function expectation(spec: OptionSpec): string {
  if (spec.type === "integer") return `a whole number from ${spec.min} to ${spec.max}`;
  if (spec.type === "text" && spec.choices) return spec.choices.join(" or ");
  return { boolean: "true or false", text: "a string", list: "a list of strings" }[spec.type];
}

export function fits(spec: OptionSpec, value: unknown): boolean {
  switch (spec.type) {
    case "boolean":
      return typeof value === "boolean";
    case "integer":
      return Number.isInteger(value) && Number(value) >= spec.min && Number(value) <= spec.max;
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
