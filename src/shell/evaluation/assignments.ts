import type { ArrayValue, Assignment } from "unbash";
import { isKnown, UNKNOWN } from "../../base/marks.ts";
import type { Frame } from "./frame.ts";
import { keyFor } from "./parameters.ts";
import { assign, keysOf, originsOf, type State, valuesOf } from "./state.ts";
import { expandText, expandWord } from "./words.ts";

/** An array's values by their subscripts. */
type Elements = Map<string, string>;

/** Follows `a=1`, `a+=1`, `a[key]=1` and `a=(1 [key]=2)`. */
export function runAssignment(
  node: Assignment,
  state: State,
  outer: Frame,
  exported: boolean,
): State {
  const { name, value, append, index } = node;
  const expands = new Set(append || index ? originsOf(state, name) : []);
  const frame: Frame = {
    ...outer,
    expands,
    capture: { to: "capture", variable: name, readers: [] },
  };
  const elements = append || index ? elementsOf(name, state, frame) : new Map<string, string>();
  if (value.type === "ArrayValue") addElements(elements, value, state, frame);
  else {
    const key = index ? keyFor(expandText(index, state, frame), name, state) : "0";
    const before = append ? (elements.get(key) ?? "") : "";
    // An unknown subscript may be any of them.
    if (!isKnown(key)) elements.clear();
    elements.set(key, before + expandText(value, state, frame));
  }
  return assign(state, name, [...elements.values()], {
    exported,
    keys: [...elements.keys()],
    origins: [...expands],
  });
}

function elementsOf(name: string, state: State, { trace }: Frame): Elements {
  const values = valuesOf(state, name);
  if (!trace.spend(values.length)) return new Map([["0", UNKNOWN]]);
  return new Map(keysOf(state, name).map((key, at) => [key, values[at] ?? UNKNOWN]));
}

function addElements(elements: Elements, array: ArrayValue, state: State, frame: Frame): void {
  for (const word of array.elements) {
    if (/^\[[^\]]+\]=/.test(word.text)) {
      const [key = "", value = ""] = expandText(word, state, frame)
        .slice(1)
        .split(/\]=(.*)/s);
      elements.set(key, value);
    } else {
      for (const value of expandWord(word, state, frame)) {
        elements.set(String(elements.size), value);
      }
    }
  }
}
