import { tmpdir } from "node:os";
import { readable } from "../base/marks.ts";
import { forwardSlashes } from "../base/paths.ts";
import { resolvePath } from "../base/real-path.ts";
import { excerpt } from "../base/text.ts";
import type { Context } from "./context.ts";
import type { Answer } from "./event.ts";
import type { OptionSpecs } from "./options.ts";
import type { Bases } from "./path-patterns.ts";

export const GUARD_OPTIONS = {
  ask: {
    type: "boolean",
    default: false,
    loosens: true,
    summary: "Ask you instead of denying (Claude Code only)",
  },
  failOpen: {
    type: "boolean",
    default: false,
    loosens: true,
    summary: "Let calls through when the guard cannot run or judge",
  },
} satisfies OptionSpecs;

export function basesOf(context: Pick<Context, "root" | "home" | "lookup">, path?: string): Bases {
  const real = (folder: string): string => resolvePath(folder, true, context.lookup);
  return {
    root: forwardSlashes(context.root(path)),
    home: real(context.home),
    temp: real(tmpdir()),
  };
}

export function quoted(text: string): string {
  return `\`${excerpt(readable(text), 100)}\``;
}

/** A denial tells the agent what to do instead. A question goes to the user, who needs only the facts. */
export function objection(ask: boolean, offence: string, instead: string): Answer {
  return ask ? { kind: "ask", text: offence } : { kind: "deny", text: `${offence} ${instead}` };
}
