import { argumentsAt } from "./code-text.ts";

/** A place in a program where a name gets a value. */
export type NameBinding = { at: number } & (
  | { kind: "assigned"; expression: string }
  | { kind: "item"; list: string }
  | { kind: "temporary folder" | "parameter" }
);

const MAX_BINDINGS = 32;
const MAX_EXPRESSION = 400;

const NAME = String.raw`(?<name>[\w$]{1,40})`;

interface Form {
  pattern: string;
  /** `following` gives the expression after the match. */
  binding(at: number, following: () => string, list: string): NameBinding;
}

const FORMS: Form[] = [
  {
    // x = value
    pattern: String.raw`(?<![\w$.(])${NAME} ?= ?(?![=>])`,
    binding: (at, following) => ({ at, kind: "assigned", expression: following() }),
  },
  {
    // for x in list
    pattern: String.raw`\bfor \(?(?:\w+ )?${NAME} (?:in|of) `,
    binding: (at, following) => ({ at, kind: "item", list: following().replace(/:.*/s, "") }),
  },
  {
    // with TemporaryDirectory() as x
    pattern: String.raw`Directory\([^()]{0,80}\) as ${NAME}`,
    binding: (at) => ({ at, kind: "temporary folder" }),
  },
  {
    // [a, b].forEach(x
    pattern: String.raw`(?<list>\[[^[\]]{0,400}\]|\b\w{1,40})\.(?:forEach|map)\(\(?${NAME}`,
    binding: (at, _following, list) => ({ at, kind: "item", list }),
  },
  {
    // def f(x), function f(x), x =>
    pattern: String.raw`\b${NAME}\b(?:(?<=(?:def|function) \w{1,40}\([^()]{1,80})|(?=[\w, ]{0,80}\)? ?=>))`,
    binding: (at) => ({ at, kind: "parameter" }),
  },
];

/** The latest bindings of each name, in the order of the code. */
export function bindingsIn(code: string): Map<string, NameBinding[]> {
  const found: [name: string, NameBinding][] = [];
  // Where two forms end at the same place, as `forEach(x =>` does, the first one counts.
  const ends = new Set<number>();
  for (const { pattern, binding } of FORMS) {
    for (const { 0: text, index, groups = {} } of code.matchAll(new RegExp(pattern, "g"))) {
      const end = index + text.length;
      if (ends.has(end)) continue;
      ends.add(end);
      found.push([
        groups.name ?? "",
        binding(index, () => expressionAt(code, end), groups.list ?? ""),
      ]);
    }
  }

  const bindings = new Map<string, NameBinding[]>();
  for (const [name, binding] of found.sort(([, one], [, other]) => one.at - other.at)) {
    bindings.set(name, [...(bindings.get(name) ?? []).slice(-MAX_BINDINGS), binding]);
  }
  return bindings;
}

function expressionAt(code: string, position: number): string {
  // The leading mark keeps a parenthesis from being taken for a call's.
  const [marked = ""] = argumentsAt(`_${code.slice(position, position + MAX_EXPRESSION)}`, 0);
  return marked.slice(1);
}
