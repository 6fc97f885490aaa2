import { quoted } from "../../src/api.ts";
import { byName, parseArgs } from "../../src/shell/index.ts";
import { remoteLine } from "./elsewhere.ts";
import { filtered, searched } from "./filtered.ts";
import { FILTERS, printsToken } from "./filters/index.ts";
import type { Secret } from "./secrets.ts";
import type { FlowStep } from "./step.ts";

type Printer = (step: FlowStep) => Secret[];

const env: Printer = ({ words, variables }) => {
  const { options, operands } = parseArgs(words, { valued: "-u --unset" });
  const lists = options.every(([name]) => /^-[0u]$/.test(name));
  return lists && operands.every((word) => /^\w+=/.test(word)) ? variables.all() : [];
};

const printenv: Printer = (step) => [...env(step), ...step.words.flatMap(step.variables.named)];

/** `docker run --env-file .env app env` */
const container: Printer = (step) => {
  const at = step.words.findIndex((word) => word === "env" || word === "printenv");
  const isGiven = step.words.some((word) => word.startsWith("--env-file"));
  return at > 0 && isGiven ? printenv({ ...step, words: step.words.slice(at + 1) }) : [];
};

/** ForEach-Object's block is not followed, so it counts as printing its input, unless it splits a line at `=`. */
const forEach: Printer = ({ run, input }) =>
  /split\W+=|Set-?(?:Item|Env)/i.test(run.source) ? [] : input;

/** With nothing to set, these list the variables. */
const declare: Printer = ({ run, words, variables }) => {
  if (/^(?:set|(?!set)\w+(?: -[px]+)?)(?: \d?>.*)?$/.test(run.source)) return variables.all();
  return words[0] === "-p" ? words.flatMap(variables.named) : [];
};

const listDrive: Printer = ({ words, variables }) =>
  words.flatMap((word) => {
    const [isDrive, name] = /^env:[\\/]?(\w+$)?/i.exec(word) ?? [];
    return name ? variables.named(name.toUpperCase()) : isDrive ? variables.all() : [];
  });

/** Programs that print what the shell gives them. The rest are in FILTERS. */
const PRINTERS = byName<Printer>([
  ["echo printf write-output write-host", ({ inWords }) => inWords],
  ["env", env],
  ["printenv", printenv],
  ["docker podman", container],
  ["foreach-object foreach %", forEach],
  ["set export declare typeset", declare],
  ["get-childitem gci get-item dir ls", listDrive],
]);

/** The secrets that a run would print. */
export function printedBy(step: FlowStep): Secret[] {
  const { run, words, input, secrets } = step;
  if (printsToken(run.name, words)) {
    return [{ name: `the token from ${quoted(run.argv.slice(0, 3).join(" "))}` }];
  }
  const remote = remoteLine(run);
  const elsewhere = remote ? step.printedElsewhere(remote) : [];
  if (elsewhere.length > 0) return elsewhere;
  const isPiped = Boolean(run.input.pipe ?? run.input.file);
  const filter = FILTERS.get(run.name)?.(words, run.name, isPiped);
  if (filter) {
    const named = step.files([...filter.paths, ...(run.items?.() ?? [])]);
    const own = filter.variables?.flatMap(step.variables.named) ?? [];
    return [
      ...filtered([...input, ...named, ...searched(filter, run.cwd, secrets)], filter),
      ...own,
    ];
  }
  return PRINTERS.get(run.name)?.(step) ?? [];
}
