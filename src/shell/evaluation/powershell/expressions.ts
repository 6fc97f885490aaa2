import { UNKNOWN } from "../../../base/marks.ts";
import { DOTNET_METHODS } from "../../programs/dotnet.ts";
import type { Part, Script, Word } from "../../syntax/powershell.ts";
import type { Output } from "../../types.ts";
import { affordable, type Frame } from "../frame.ts";
import { recordChange, recordRead, recordRun } from "../record.ts";
import type { State } from "../state.ts";
import {
  madeFrom,
  propertyValues,
  setVariable,
  variableOrigins,
  variableValues,
} from "./values.ts";

export type Values = readonly string[];

/** One PowerShell session. Its blocks share their variables and folder, so the state is kept here. */
export interface PowerShellSession {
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
function joined(heads: Values, tails: Values, frame: Frame): Values {
  const tooMany = heads.length > 1 && heads.length * tails.length > MAX_COMBINATIONS;
  if (tooMany) return madeFrom([...heads, ...tails]);
  const values = heads.flatMap((head) => tails.map((tail) => head + tail));
  return affordable(values, frame);
}

/** The values of a word. Commands and .NET calls inside it are followed on the way. */
export function wordValues(word: Word, session: PowerShellSession, frame: Frame): Values {
  let values: Values | undefined;
  for (let at = 0; at < word.length; at += 1) {
    const [part, next] = [word[at], word[at + 1]];
    if (!part || (part.type === "bare" && next && CAST.test(part.text))) continue;
    if (part.type !== "member" && part.type !== "static") {
      const isMeasured = next?.type === "member" && /^(?:length|count)$/i.test(next.text);
      const within: Frame = isMeasured ? { ...frame, output: { to: "nowhere" } } : frame;
      if (part.type === "variable" && !isMeasured) noteExpansion(part.text, session, frame);
      const own = partValues(part, session, within);
      values = values ? joined(values, own, frame) : own;
    } else if (next?.type === "group") {
      values = methodValues(part.text, values, next.script, session, frame);
      at += 1;
    } else values = propertyValues(values ?? [], part.text);
  }
  return values ?? [];
}

function noteExpansion(name: string, { state }: PowerShellSession, frame: Frame): void {
  for (const origin of variableOrigins(state, name)) frame.expands?.add(origin);
}

function partValues(part: Part, session: PowerShellSession, frame: Frame): Values {
  if (!("script" in part)) {
    return part.type === "variable"
      ? affordable(variableValues(session.state, part.text), frame)
      : [part.text];
  }
  if (part.type !== "table") return session.run(part.script, frame);
  // `@{ Path = "a" }` is kept as the parameters that it gives to a cmdlet: `-Path:a`.
  const entries = part.script.flat().filter(({ words }) => words.length > 0);
  return entries.map(({ words }) => {
    const entry = words.flatMap((word) => wordValues(word, session, frame)).join("");
    return `-${entry.replace("=", ":")}`;
  });
}

/** The values of each item in `a, b + c`. */
export function listValues(words: Word[], session: PowerShellSession, frame: Frame): Values[] {
  const items: Values[] = [];
  words.forEach((word, at) => {
    if ([",", "+", "-f"].some((operator) => isOperator(word, operator))) return;
    const values = wordValues(word, session, frame);
    const previous = words[at - 1];
    const left = previous && !isOperator(previous, ",") ? items.pop() : undefined;
    if (!left) items.push(values);
    else if (isOperator(previous, "+")) items.push(joined(left, values, frame));
    else if (isOperator(previous, "-f")) items.push(formatted(left, values, frame));
    else items.push(madeFrom(left));
  });
  return items;
}

/** `"{0}/.env" -f $folder`. Any later place is left unknown. */
function formatted([format = ""]: Values, [value = UNKNOWN]: Values, frame: Frame): Values {
  return affordable([format.replace("{0}", () => value).replace(/\{\d\}/g, UNKNOWN)], frame);
}

function methodValues(
  name: string,
  receiver: Values | undefined,
  args: Script,
  session: PowerShellSession,
  frame: Frame,
): Values {
  // The block in `.ForEach({ … })` gets each of the receiver's values.
  if (receiver && /^(?:foreach|where)$/i.test(name)) {
    session.state = setVariable(session.state, "_", receiver);
  }
  const words = args.flat().flatMap((command) => command.words);
  const output: Output = { to: "capture", readers: [] };
  const given = listValues(words, session, { ...frame, expands: undefined, output });
  return call(name, receiver ? [receiver, ...given] : given, session, frame);
}

/** `name` is a method's, or `[Type]::Method`. The first argument may have many values. */
export function call(
  name: string,
  args: Values[],
  { state }: PowerShellSession,
  outer: Frame,
): Values {
  const [, type = "", method = ""] =
    /(?:(\w{1,80})\]::)?(\w{1,80})$/.exec(name.toLowerCase()) ?? [];
  const [given = [], ...others] = args;
  const firsts = given.length > 0 ? given : [UNKNOWN];
  const rest = others.map((values) => values[0] ?? UNKNOWN);
  const known = DOTNET_METHODS.get(method.replace(/async$/, ""));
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
