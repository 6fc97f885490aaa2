import type { Redirect, Redirection } from "unbash";
import { locate } from "../../base/paths.ts";
import type { Change, Input, Output, Read } from "../types.ts";
import { type Frame, unknownInput } from "./frame.ts";
import { contentOf } from "./output.ts";
import { recordChange, recordRead } from "./record.ts";
import type { State } from "./state.ts";
import { expandHereDoc, expandText, expandWord } from "./words.ts";

interface Redirected {
  /** With the new input and output. */
  frame: Frame;
  opened: (Change | Read)[];
}

const DESCRIPTOR_FILES = new Map([
  ["/dev/stdout", "1"],
  ["/dev/fd/1", "1"],
  ["/dev/stderr", "2"],
  ["/dev/fd/2", "2"],
]);

/** Records the files that redirections open. `copyOf` is the file that the command only prints. */
export function redirect(
  redirections: readonly Redirection[],
  state: State,
  outer: Frame,
  copyOf?: string,
): Redirected {
  const { changes, reads } = outer.trace;
  const outputs = new Map<string, Output>([["1", outer.output]]);
  const opened: Redirected["opened"] = [];
  let { input } = outer;

  for (const redirection of redirections) {
    const frame = { ...outer, source: outer.source || redirectText(redirection) };
    if (redirection.type !== "Redirect") {
      input = inlineInput(redirection, state, frame);
      continue;
    }
    const { operator, target } = redirection;
    for (const path of target ? expandWord(target, state, { ...frame, expands: undefined }) : []) {
      const [changeCount, readCount] = [changes.length, reads.length];
      if (operator === "<&") input = unknownInput;
      else if (operator === "<") input = fileInput(path, state, frame);
      else openOutput(redirection, path, { outputs, copyOf }, state, frame);
      opened.push(...changes.slice(changeCount), ...reads.slice(readCount));
    }
  }
  const output = outputs.get("1") ?? outer.output;
  const printed = output === outer.output ? outer.printed : [];
  return { frame: { ...outer, input, output, printed, capture: undefined }, opened };
}

function openOutput(
  redirection: Redirect,
  path: string,
  { outputs, copyOf }: { outputs: Map<string, Output>; copyOf: string | undefined },
  state: State,
  frame: Frame,
): void {
  const { operator } = redirection;
  const output = outputAt(path, operator, outputs, state);
  for (const descriptor of descriptorsOf(redirection)) outputs.set(descriptor, output);
  const how = { append: operator.endsWith(">>"), inPlace: operator === "<>", copyOf };
  if (output.to === "file") recordChange({ action: "write", path, ...how }, state, frame);
}

/** A redirection as it was written. */
export function redirectText(redirection: Redirection): string {
  const { descriptor, operator } = redirection;
  const target = redirection.type === "HereDoc" ? redirection.delimiter : redirection.target;
  const number = descriptor?.type === "FileDescriptor" ? String(descriptor.value) : "";
  const gap = target && target.pos > redirection.pos + number.length + operator.length ? " " : "";
  return number + operator + gap + (target?.text.slice(0, 160) ?? "");
}

function inlineInput(node: Exclude<Redirection, Redirect>, state: State, frame: Frame): Input {
  const text =
    node.type === "HereDoc"
      ? expandHereDoc(node, state, frame)
      : `${node.target ? expandText(node.target, state, frame) : ""}\n`;
  return { text: () => text };
}

function fileInput(path: string, state: State, frame: Frame): Input {
  recordRead(path, "redirection", state, frame);
  const text = contentOf(path, frame);
  return path.startsWith("/dev/") ? { text } : { text, file: locate(state.cwd, path) };
}

function descriptorsOf({ operator, descriptor }: Redirect): string[] {
  if (descriptor) return descriptor.type === "FileDescriptor" ? [String(descriptor.value)] : [];
  if (operator === "<>") return [];
  return operator.startsWith("&") ? ["1", "2"] : ["1"];
}

function outputAt(path: string, operator: string, open: Map<string, Output>, state: State): Output {
  const namesDescriptor = operator === ">&" && /^\d*-?$/.test(path);
  if (path === "/dev/null" || (namesDescriptor && path === "-")) return { to: "nowhere" };
  if (!namesDescriptor && !path.startsWith("/dev/")) {
    return { to: "file", path: locate(state.cwd, path) };
  }
  return open.get(DESCRIPTOR_FILES.get(path) ?? path) ?? { to: "conversation" };
}
