import { parseCmd, splitCommandLine } from "../../syntax/cmd.ts";
import { itemsOf, pathsOf, readParameters } from "../../syntax/cmdlet-args.ts";
import { perhaps } from "../frame.ts";
import { recordChange } from "../record.ts";
import { moveTo } from "../state.ts";
import type { Runner } from "./runner.ts";

/** The command may be joined to the switch, and Git Bash doubles its slash. */
const SWITCH = /^\/\/?[ckr](?!:)/i;

export const runCmd: Runner = (words, start, outer, invoke) => {
  const flag = words.findIndex((word) => SWITCH.test(word));
  if (flag < 0) return;
  const rest = [(words[flag] ?? "").replace(SWITCH, ""), ...words.slice(flag + 1)].filter(Boolean);
  // One word is the whole line. Of several, one with a space in it was quoted.
  const line = rest.map((word, at) => (at > 0 && word.includes(" ") ? `"${word}"` : word));
  let state = start;
  for (const { argv, redirections, sweeping } of parseCmd(line.join(" "))) {
    const frame = { ...perhaps(outer), sweeping };
    for (const file of redirections) recordChange({ action: "write", ...file }, state, frame);
    const [name = "", ...args] = argv;
    if (/^(?:cd|chdir|pushd)$/i.test(name)) state = moveTo(state, args.at(-1) ?? ".");
    else invoke(argv, state, frame);
  }
};

/** Not among the parameters that all cmdlets share, where it would take `-re` from `-Recurse`. */
const REDIRECT = /^-(?:RedirectStandard[OE]\w*|RS[OE])$/i;

export const startProcess: Runner = (words, state, frame, invoke) => {
  const given = readParameters(words);
  const { paths, rest } = pathsOf(given);
  const line = [...given.named("argumentlist args"), ...rest].flatMap(itemsOf).join(" ");
  const [folder = "."] = given.named("workingdirectory");
  const outputs = words.filter((_, at) => REDIRECT.test(words[at - 1] ?? ""));
  for (const path of outputs) recordChange({ action: "write", path }, state, frame);
  invoke([...paths, ...splitCommandLine(line)], moveTo(state, folder), frame);
};

export const invokeExpression: Runner = (words, state, frame) => {
  const { positional } = readParameters(words);
  const text = positional.length > 0 ? positional.join(" ") : frame.input.text();
  frame.trace.evaluate(text, state, frame, "powershell");
};
