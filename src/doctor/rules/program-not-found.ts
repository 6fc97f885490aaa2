import { firstOfEach, once } from "../../base/collections.ts";
import { isKnown } from "../../base/marks.ts";
import { programName } from "../../base/paths.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { type Run, wordsOf } from "../../shell/index.ts";
import type { Code } from "../code/code.ts";
import type { Script } from "../code/script.ts";
import { finder, mention } from "../code/search.ts";
import { commandsIn, getsEvent, JSON_READERS } from "../code/shell-input.ts";
import { spareRuns } from "../fallbacks.ts";
import type { Finding } from "../finding.ts";
import { type Hook, isGuard } from "../hook.ts";
import { absence, programFinder } from "../programs.ts";
import type { Rule } from "../rule.ts";
import { probedNames, testedFiles } from "../script-files.ts";

const PLAIN_NAME = /^\w[\w.+-]*$/;
const FULL_PATH = /^\/[\w./-]+$/;
const DOES_NOTHING = /^(?:true|false|:|exit|echo|printf|test|\[|cd)$/;
const MAX_NAMES = 20;

function absentInCommand(workspace: Workspace, { nodes, runs }: Hook): string[] {
  const isFound = programFinder(workspace);
  // The words of a command that does not parse are only guesses.
  if (nodes.some((node) => node.type === "Script" && node.errors?.length)) return [];
  if (runs.flatMap(({ argv }) => probedNames(argv)).some((name) => !isFound(name))) return [];
  // What runs after a check, or after a script that may set PATH, is the author's concern.
  const end = runs.findIndex(
    (run) => testedFiles(run).length > 0 || /^(?:source|\.|eval)$/.test(run.argv[0] ?? ""),
  );
  const works = ({ argv: [name = ""] }: Run): boolean => !DOES_NOTHING.test(name) && isFound(name);
  const spare = spareRuns(runs, works);
  const names = (end < 0 ? runs : runs.slice(0, end))
    .filter((run) => !run.managed && !spare.has(run))
    .map(({ argv }) => argv[0] ?? "");
  return [...new Set(names)].filter(
    (name) => isKnown(name) && /^[^\s\\/$]+$/.test(name) && !isFound(name),
  );
}

interface Use {
  name: string;
  offset: number;
  readsEvent: boolean;
}

function vitalInShell(code: Code): Use[] {
  const uses = new Map<string, Use>();
  for (const step of commandsIn(code)) {
    const { name, offset, branch, command } = step;
    if (uses.has(name)) continue;
    const isReader =
      JSON_READERS.includes(programName(name)) ||
      (step.text.includes("tool_input") && !code.embedded.has(step));
    const takesEvent = getsEvent(code, step) && (isReader || typeof command.input === "object");
    const alwaysRuns = !branch.condition && (branch.owner ?? "main") === "main";
    const isNamed = PLAIN_NAME.test(name) || (isReader && FULL_PATH.test(name));
    const isVital = isNamed && (isReader || takesEvent || alwaysRuns);
    if (isVital) uses.set(name, { name, offset, readsEvent: isReader && takesEvent });
  }
  return [...uses.values()];
}

/** Other languages start a program by a call that is given its name first. */
function startedReaders({ outline }: Code): Use[] {
  const started = outline.steps.flatMap(({ kind, text, offset }) => {
    const name = kind === "call" ? /[\w-]+/.exec(text)?.[0] : undefined;
    const isReader = name !== undefined && JSON_READERS.includes(name) && text.includes(".tool_");
    return isReader ? { name, offset, readsEvent: true } : [];
  });
  return firstOfEach(started, ({ name }) => name);
}

/** The first use of each program that a script cannot do its job without. */
const vitalCommands = finder((code) =>
  code.language === "shell" ? vitalInShell(code) : startedReaders(code),
);

/** A script's own functions, and the programs that it looks for or has a second choice for. */
const namesSeenTo = once(({ parts }: Script): Set<string> => {
  const nodes = parts.flatMap(({ code }) => code.nodes);
  const own = new Set(nodes.flatMap((node) => (node.type === "Function" ? node.name.value : [])));
  const named = nodes.flatMap((node) => {
    if (node.type === "For") return node.wordlist?.map(({ value }) => value) ?? [];
    const words = wordsOf(node);
    const asksVersion = words[1] === "--version";
    // `require jq` hands the name to a function that looks for it.
    return own.has(words[0] ?? "") || asksVersion ? words : probedNames(words);
  });
  const withSecondChoice = parts
    .flatMap(({ code }) => commandsIn(code))
    .filter(
      ({ name, branch }) => !/^(?:if|case) /.test(branch.condition) && SECOND_CHOICE.test(name),
    )
    .flatMap(({ branch }) => branch.condition.match(/[\w-]+/g) ?? []);
  return new Set([...own, ...named, ...withSecondChoice]);
});

const SECOND_CHOICE = /^(?:python3?|node|perl|ruby|sed|awk|jq|jaq|gojq)$/;
const setsPath = mention(/\bPATH=|\beval |\balias /);

function absentInScripts(workspace: Workspace, hook: Hook): Finding[] {
  const isFound = programFinder(workspace);
  const guards = isGuard(hook);
  const probed = hook.runs.flatMap(({ argv }) => probedNames(argv));
  return hook.scripts
    .slice(1)
    .filter((script) => script.isWhole && !setsPath(script))
    .flatMap((script) =>
      vitalCommands(script)
        .slice(0, MAX_NAMES)
        .filter(({ name, readsEvent }) => (guards || readsEvent) && !isFound(name))
        .filter(({ name }) => !namesSeenTo(script).has(name) && !probed.includes(name))
        .map(({ name, at }) => ({ ...absence(workspace, hook, name), at })),
    );
}

export const programNotFound: Rule = {
  name: "program-not-found",
  summary: "A hook needs a program that is not on PATH",
  check: ({ workspace, hooks }) =>
    hooks
      .filter(({ variables, text }) => !("PATH" in variables) && !/\bPATH=/.test(text))
      .flatMap((hook) => [
        ...absentInCommand(workspace, hook).map((name) => ({
          ...absence(workspace, hook, name),
          at: hook.at,
        })),
        ...absentInScripts(workspace, hook),
      ]),
};
