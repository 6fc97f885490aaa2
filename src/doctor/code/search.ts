import { once } from "../../base/collections.ts";
import type { Place } from "../finding.ts";
import type { Code } from "./code.ts";
import type { Part, Script } from "./script.ts";

/** Something found in code, with its place. */
export type Placed<Item> = Item & { at: Place; part: Part };

/**
 * Makes a search of scripts from a search of one piece of code. Each piece is searched once, and
 * what lies in a helper's unused functions is left out.
 */
export function finder<Item extends { offset: number }>(
  search: (code: Code) => Item[],
): (script: Script) => Placed<Item>[] {
  const inCode = once(search);
  return once(({ parts }: Script) =>
    parts.flatMap((part) =>
      inCode(part.code)
        .filter(({ offset }) => part.uses(offset))
        .map((item) => ({ ...item, part, at: part.code.placeOf(item.offset) })),
    ),
  );
}

/** Makes a search for the first place where a pattern matches. The pattern must be linear. */
export function mention(pattern: RegExp): (script: Script) => Place | undefined {
  const everywhere = new RegExp(pattern, `${pattern.flags}g`);
  const offsetsIn = once(({ text }: Code) =>
    Array.from(text.matchAll(everywhere), ({ index }) => index),
  );
  return once(({ parts }: Script) => {
    for (const { code, uses } of parts) {
      const offset = offsetsIn(code).find(uses);
      if (offset !== undefined) return code.placeOf(offset);
    }
    return undefined;
  });
}
