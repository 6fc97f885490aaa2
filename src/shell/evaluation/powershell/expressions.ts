import { UNKNOWN } from "../../../base/marks.ts";
import { DOTNET_METHODS } from "../../programs/dotnet.ts";
import type { Part, Script, Word } from "../../syntax/powershell.ts";
import type { Frame } from "../frame.ts";
import { recordChange, recordRead, recordRun } from "../record.ts";
import type { State } from "../state.ts";
import { madeFrom, propertyValues, variableOrigins, variableValues } from "./values.ts";

export type Values = readonly string[];

/** One PowerShell session. Its blocks share their variables and folder, so the state is kept here. */
export interface Session {
  state: State;
  run(script: Script, frame: Frame): Values;
}

const MAX_COMBINATIONS = 64;
const CAST = /^\[[\w.[\]]+\]$/;

export function isOperator(word: Word | undefined, text: string): boolean {
  const [part] = word ?? [];
  return (
    (part?.type === "operator" || part?.type === "bare") && part.text === text && word?.length === 1
  );
}

/** Each value of the one joined to each of the other. */
function joined(heads: Values, tails: Values, { trace }: Frame): Values {
  const tooMany = heads.length > 1 && heads.length * tails.length > MAX_COMBINATIONS;
  if (tooMany) return madeFrom([...heads, ...tails]);
  const values = heads.flatMap((head) => tails.map((tail) => head + tail));
  return trace.spend(values.length * (values[0]?.length ?? 0)) ? values : [UNKNOWN];
}

/** The values of a word. Commands and .NET calls inside it are followed on the way. */
export function wordValues(word: Word, session: Session, frame: Frame): Values {
  let values: Values | undefined;
  for (let at = 0; at < word.length; at += 1) {
    const [part, next] = [word[at], word[at + 1]];
    if (!part || (part.type === "bare" && next && CAST.test(part.text))) continue;
    if (part.type === "member" || part.type === "static") {
      if (next?.type !== "group") values = propertyValues(values ?? [], part.text);
      else {
        const args = argumentsOf(next.script, session, frame);
        values = call(part.text, values ? [values, ...args] : args, session, frame);
        at += 1;
      }
    } else {
      const onlyMeasured = next?.type === "member" && /^(?:length|count)$/i.test(next.text);
      if (part.type === "variable" && !onlyMeasured) {
        for (const origin of variableOrigins(session.state, part.text)) frame.expands?.add(origin);
      }
      const own = partValues(part, session, frame);
      values = values ? joined(values, own, frame) : own;
    }
  }
  return values ?? [];
}

function partValues(part: Part, session: Session, frame: Frame): Values {
  if ("script" in part) return session.run(part.script, frame);
  return part.type === "variable" ? variableValues(session.state, part.text) : [part.text];
}

/** The values of each item in `a, b + c`. */
export function listValues(words: Word[], session: Session, frame: Frame): Values[] {
  const items: Values[] = [];
  words.forEach((word, at) => {
    if (isOperator(word, ",") || isOperator(word, "+")) return;
    const values = wordValues(word, session, frame);
    const before = at > 0 && !isOperator(words[at - 1], ",") ? items.pop() : undefined;
    if (!before) items.push(values);
    else {
      items.push(isOperator(words[at - 1], "+") ? joined(before, values, frame) : madeFrom(before));
    }
  });
  return items;
}

function argumentsOf(script: Script, session: Session, frame: Frame): Values[] {
  const words = script.flat().flatMap((command) => command.words);
  return listValues(words, session, {
    ...frame,
    expands: undefined,
    output: { to: "capture", readers: [] },
  });
}

/** `name` is a method's, or `[Type]::Method`. The first argument may have many values. */
export function call(name: string, args: Values[], { state }: Session, outer: Frame): Values {
  const [, type = "", method = ""] =
    /(?:(\w{1,80})\]::)?(\w{1,80})$/.exec(name.toLowerCase()) ?? [];
  const [given = [], ...others] = args;
  const firsts = given.length > 0 ? given : [UNKNOWN];
  const rest = others.map((values) => values[0] ?? UNKNOWN);
  const known = DOTNET_METHODS.get(method);
  for (const first of known ? firsts : []) {
    const { effects = [], reads = [] } = known?.([first, ...rest], type) ?? {};
    const frame = { ...outer, run: recordRun([name, first, ...rest], state, outer) };
    for (const file of reads) recordRead(file, "code", state, frame);
    for (const effect of effects) recordChange(effect, state, frame);
  }
  if (type === "path" && method === "combine") {
    return firsts.map((first) => [first, ...rest].join("/"));
  }
  return method === "new" || method === "getfullpath" ? firsts : propertyValues(firsts, method);
}
