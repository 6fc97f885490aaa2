import { quoted } from "../../src/runtime/index.ts";
import { FILTERS } from "../../src/shell/filters/index.ts";
import { byName, interpreted } from "../../src/shell/index.ts";
import { filtered, searched } from "./filtered.ts";
import { printedByCode } from "./one-liners.ts";
import type { Secret } from "./secrets.ts";
import type { Step } from "./step.ts";

type Printer = (step: Step) => Secret[];

const env: Printer = ({ words, variables }) =>
  words.every((word) => /^(?:\w+=|-0$)/.test(word)) ? variables.all() : [];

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

export const PRINTS_VARIABLES = byName<Printer>([
  ["echo printf write-output write-host", ({ inWords }) => inWords],
  ["env", env],
  ["printenv", (step) => [...env(step), ...step.words.flatMap(step.variables.named)]],
  ["set export declare typeset", declare],
  ["get-childitem gci get-item dir ls", listDrive],
]);

/** Commands that print a token, by their words. */
export const TOKEN_COMMANDS = byName([
  ["gh glab", /^auth (?:token|status.* (?:-t|--show-token))\b/],
  ["gcloud", /\bprint-\w+-token|secrets versions access/],
  [
    "aws",
    /configure (?:export-|get \S*(?:secret|token))|get-(?:login-password|session-token|secret-value)/,
  ],
  ["az", /get-access-token|keyvault secret show/],
  ["kubectl", /config view.* --raw|create token|get secrets?\b.* -(?:o|-output)[ =]?(?:json|yaml)/],
  ["git", /^credential\S* (?:fill|get)/],
  ["heroku fly flyctl", /^auth[ :]token/],
  ["security", /^find-\w+-password.* -[wg]/],
  ["op vault", /^(?:read|kv get|print token)\b/],
]);

/** The secrets that a run would print. */
export function printedBy(step: Step): Secret[] {
  const { run, words, input, secrets } = step;
  if (TOKEN_COMMANDS.get(run.name)?.test(words.join(" ")) && !words.includes("--help")) {
    return [{ name: `the token from ${quoted(run.argv.slice(0, 3).join(" "))}` }];
  }
  const filter = FILTERS.get(run.name)?.(
    words,
    run.name,
    Boolean(run.input.pipe ?? run.input.file),
  );
  if (filter) {
    const named = step.files([...filter.paths, ...(run.items?.() ?? [])]);
    return filtered([...input, ...named, ...searched(filter, run.cwd, secrets)], filter);
  }
  const read = step.analysis.reads
    .filter((each) => each.run === run && each.by === "code")
    .flatMap(({ path }) => secrets.at(path));
  const { language = "shell", code, file } = interpreted(run.name, words) ?? {};
  if (language === "shell") return PRINTS_VARIABLES.get(run.name)?.(step) ?? read;
  const text = code ?? (file === "-" ? run.input.text() : "");
  return printedByCode(text, /stdin/i.test(text) ? [...read, ...input] : read, step);
}
