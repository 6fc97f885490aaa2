import { append, once } from "../../base/collections.ts";
import { UNKNOWN } from "../../base/marks.ts";
import type { Place } from "../finding.ts";
import type { Branch, CallStep, ExitStep, OutputStream, Step } from "./outline.ts";
import type { Part, Script } from "./script.ts";

// What a script prints and how it ends, followed through its own functions.

export interface Print {
  at: Place;
  stream: OutputStream;
  text: string;
  branch: Branch;
}

export interface Exit {
  at: Place;
  /** The statuses that it is known to take, of 0, 1 and 2. */
  statuses: number[];
  /** The step throws, and something may catch that. */
  throws: boolean;
  branch: Branch;
  /** What is printed on the way to it, within its branch. */
  prints: Print[];
  /** All the text of those steps, and its own. */
  says: string;
}

export interface Behaviour {
  prints: Print[];
  exits: Exit[];
  /** The shell commands that are not its own functions, whose output is the script's. */
  speakers: { step: CallStep; at: Place }[];
}

const MAX_LEAD_UP = 16;
const MAX_RELAY = 10;
const LOGS = /^(?:log|info|debug)$/;

type Functions = Map<string, Step[]>;

export const behaviourOf = once((script: Script): Behaviour => {
  const used = script.parts.map((part) => ({
    part,
    steps: part.code.outline.steps.filter(({ offset }) => part.uses(offset)),
  }));
  const all = used.flatMap(({ steps }) => steps);
  const functions: Functions = new Map();
  for (const step of all) if (step.branch.owner) append(functions, step.branch.owner, step);

  const relays = relaysAmong(functions, all);
  const streamIn = streamsOf(all, functions);
  const statusesOf = statusReader(script, all);
  const behaviour: Behaviour = { prints: [], exits: [], speakers: [] };
  for (const { part, steps } of used) {
    const own = steps
      .filter(({ branch }) => !relays.has(branch.owner ?? ""))
      .flatMap((step) => expanded(step, relays));
    const heard = (step: Step, stream: OutputStream): OutputStream => {
      const inScript = stream === "stdout" ? streamIn(step.branch.owner) : stream;
      return inScript === "stdout" ? part.stdout : inScript;
    };
    follow(own, { part, heard, statusesOf, functions }, behaviour);
  }
  return behaviour;
});

interface Reader {
  part: Part;
  functions: Functions;
  heard(step: Step, stream: OutputStream): OutputStream;
  statusesOf(step: ExitStep): number[] | undefined;
}

function follow(steps: Step[], reader: Reader, behaviour: Behaviour): void {
  const { part, functions, heard, statusesOf } = reader;
  let leadUp: { step: Step; print?: Print }[] = [];
  for (const step of steps) {
    if (step.kind === "print") {
      const at = part.code.placeOf(step.offset);
      const print = { at, stream: heard(step, step.stream), text: step.text, branch: step.branch };
      behaviour.prints.push(print);
      leadUp.push({ step, print });
    } else if (step.kind === "call") {
      const isProgram = step.command && !functions.has(step.name) && !part.code.embedded.has(step);
      if (isProgram && heard(step, step.stream) === "stdout") {
        behaviour.speakers.push({ step, at: part.code.placeOf(step.offset) });
      }
      leadUp.push({ step });
    } else {
      const { branch, offset, text, kind } = step;
      const statuses = part.decides ? statusesOf(step) : undefined;
      if (!statuses) continue;
      const before = leadUp.slice(-MAX_LEAD_UP).filter((item) => item.step.offset >= branch.start);
      const spoken = before.filter(
        (item) => item.print || functions.has(nameOf(item.step)) || LOGS.test(nameOf(item.step)),
      );
      behaviour.exits.push({
        at: part.code.placeOf(offset),
        statuses,
        throws: kind === "throw",
        branch,
        prints: before.flatMap(({ print }) => print ?? []),
        says: [...spoken.map((item) => item.step.text), text].join("\n"),
      });
      leadUp = [];
    }
  }
}

function nameOf(step: Step): string {
  return step.kind === "call" ? step.name : "";
}

/** Short functions such as `log` and `die`, which mean nothing apart from what they are given. */
function relaysAmong(functions: Functions, all: Step[]): Functions {
  const given = new Set(all.filter(({ text }) => text !== "").map(nameOf));
  const isRelay = ([name, steps]: [string, Step[]]): boolean =>
    name !== "main" &&
    given.has(name) &&
    steps.length <= MAX_RELAY &&
    steps.some(({ kind }) => kind === "print" || kind === "exit") &&
    steps.every(({ kind, branch }) => kind === "print" || kind === "call" || !branch.condition);
  return new Map([...functions].filter(isRelay));
}

/** A call of such a function, as the steps that it comes to. */
function expanded(call: Step, relays: Functions, depth = 0): Step[] {
  const body = relays.get(nameOf(call));
  if (!body || call.kind !== "call" || depth > 1) return [call];
  const { offset, branch } = call;
  return body.flatMap((step): Step[] => {
    const text = step.text.replace(UNKNOWN, () => call.text);
    if (step.kind === "return") return [];
    if ("values" in step) {
      const values = step.values.includes("$") ? (call.command?.words ?? []) : step.values;
      return [{ ...step, offset, branch, text: call.text, values }];
    }
    const stream = step.stream === "stdout" ? call.stream : step.stream;
    return expanded({ ...step, offset, branch, text, stream }, relays, depth + 1);
  });
}

/** Where the output of each shell function goes, which its callers decide. */
function streamsOf(all: Step[], functions: Functions): (owner: string | undefined) => OutputStream {
  const calls = all.filter((step) => "command" in step && functions.has(step.name));
  const isShell = new Set(calls.map(nameOf));
  const streams = new Map<string | undefined, OutputStream>([[undefined, "stdout"]]);
  const top = calls.filter(({ branch }) => !branch.owner);
  for (const [owner, outer] of streams) {
    for (const step of owner === undefined ? top : (functions.get(owner) ?? [])) {
      if (step.kind !== "call" || !isShell.has(step.name) || streams.has(step.name)) continue;
      const stream = step.stream === "stdout" ? outer : step.stream;
      if (stream !== "elsewhere") streams.set(step.name, stream);
    }
  }
  return (owner) => streams.get(owner) ?? (isShell.has(owner ?? "") ? "elsewhere" : "stdout");
}

/** Gives nothing for a `return` that is not the script's own status. */
function statusReader({ parts }: Script, all: Step[]): Reader["statusesOf"] {
  const numbers = new Map(parts.flatMap(({ code }) => [...code.outline.numbers]));
  const exitsWith = new Set(all.flatMap((step) => (step.kind === "exit" ? step.values : [])));
  const isShell = parts[0]?.code.language === "shell";
  if (isShell || [...exitsWith].some((value) => !/^\d/.test(value))) exitsWith.add("main");
  return ({ kind, values, branch }) => {
    if (kind === "return" && !exitsWith.has(branch.owner ?? "")) return undefined;
    const found = values.flatMap((value) =>
      /^[0-2]$/.test(value) ? Number(value) : [...(numbers.get(value) ?? [])],
    );
    return [...new Set(found)];
  };
}

/** Words for a person or the model, as against JSON or a value that is not written out. */
export function isProse({ text }: Print): boolean {
  const plain = text.replace(/\\(?:033|e|x1b)\[[\d;]{0,12}m|\\n/g, " ").trimStart();
  const isJson = /^[{}\]"]|^\[\s*(?:[{"\]]|$)|["\w]":/.test(plain);
  return !isJson && (plain.startsWith(UNKNOWN) ? /\p{L}{2} \p{L}{2}/u : /\p{L}{2}/u).test(plain);
}

/** The first words on stdout that are not on the way to a failure, after which agents read none. */
export const plainText = once((script: Script): Print | undefined => {
  const { prints, exits } = behaviourOf(script);
  const failing = exits.filter(({ statuses }) => statuses.length > 0 && !statuses.includes(0));
  const unread = new Set(failing.flatMap((exit) => exit.prints));
  return prints.find((print) => print.stream === "stdout" && !unread.has(print) && isProse(print));
});
