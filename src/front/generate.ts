import type { Wire } from "../api.ts";
import { singleQuoted } from "../base/text.ts";
import { COMMON_CUES } from "./common-cues.ts";
import type { Clue, Cue, Front } from "./cues.ts";

// The part of the front that comes from tables: functions that the files in sh/ call.

export interface FrontedGuard extends Front {
  name: string;
  /** The second line of the script that its cues were made for. */
  stamp: string;
}

const WIDTH = 96;
const PATH_KEYS = ["file_path", "notebook_path", "path"];

export function startFunctions(guards: FrontedGuard[], wires: readonly Wire[]): string {
  const watched = wires.filter((wire) => wire.watchesFolder).map((wire) => wire.folder);
  return definitions("From the lists of guards and agents.", {
    is_guard: oneOf(
      "$recipe",
      guards.map(({ name }) => name),
    ),
    is_watched: caseOf("$folder", [
      [watched.map((folder) => `"$HOME"/${folder}/*`).join(" | "), "false"],
      [watched.map((folder) => `*/${folder}/hooks/hookkit`).join(" | "), "true"],
      ["*", "false"],
    ]),
  });
}

export function guardFunctions(guards: FrontedGuard[], wires: readonly [Wire, ...Wire[]]): string {
  const byGuard = (body: (guard: FrontedGuard) => string): string =>
    caseOf("$recipe", [
      ...guards.map((guard): Branch => [guard.name, body(guard)]),
      ["*", "false"],
    ]);
  const knownArguments = ["''", ...wires.map(({ name }) => `'--agent ${name}'`)];

  return definitions("From the tables of the analysis, the guards and the agents.", {
    knows_arguments: oneOf("$*", knownArguments),
    knows_script: byGuard(({ stamp }) => `[ "$stamp" = ${singleQuoted(stamp)} ]`),
    print_news: newsPrinter(wires),
    take_field: fieldReader(wires),
    concerns_every_guard: anyCue(COMMON_CUES),
    concerns_this_guard: byGuard(({ cues, widenedBy = [] }) =>
      anyOf([anyCue(cues), ...widening(widenedBy)]),
    ),
    plain_command: byGuard(({ plainly }) => anyCue(plainly.commands)),
    plain_output: byGuard(({ plainly }) => anyCue(plainly.outputs ?? [])),
    plain_path: byGuard(({ plainly }) => anyCue(plainly.paths ?? [])),
  });
}

function definitions(heading: string, bodies: Record<string, string>): string {
  const functions = Object.entries(bodies).map(
    ([name, body]) => `${name}() {\n${indent(body)}\n}\n`,
  );
  return [`# ${heading}\n`, ...functions].join("\n");
}

/** Prints $1 as a line for the user, in the form that the agent's wire gives one. */
function newsPrinter(wires: readonly [Wire, ...Wire[]]): string {
  const printing = (wire: Wire): string => {
    const { stdout = {} } = wire.reply({ kind: "tell-user", text: "%s" }, {}, "before");
    return `printf '${JSON.stringify(stdout)}\\n' "$1"`;
  };
  const usual = printing(wires[0]);
  const own = wires.filter((wire) => wire.shellCalls.length > 0 && printing(wire) !== usual);
  return caseOf("$arguments", [
    ...own.map((wire): Branch => [`'--agent ${wire.name}'`, printing(wire)]),
    ["*", usual],
  ]);
}

/** Is given each string of the input with its path of keys, such as `.tool_input.command`. */
function fieldReader(wires: readonly Wire[]): string {
  const calls = wires.flatMap((wire) => wire.shellCalls);
  const marks = new Map(
    calls.map(({ field, value, command }) => [
      singleQuoted(`.${field}=${value}`),
      `is_shell=yes expected_at=.${command}`,
    ]),
  );
  const commands = calls.map(({ command }) => `.${command}`);
  const distinct = (patterns: string[]): string => [...new Set(patterns)].join(" | ");
  return [
    caseOf("$1=$2", [...marks]),
    caseOf("$1", [
      [distinct(commands), "command=$command$2 command_at=$command_at$1"],
      [distinct(PATH_KEYS.map((key) => `.*.${key}`)), 'paths="$paths $2"'],
      [".session_id | .sessionId", "session=$2"],
    ]),
  ].join("\n");
}

function widening(options: readonly string[]): string[] {
  if (options.length === 0) return [];
  // An escape could spell an option's name in another way.
  const patterns = [...options.map((option) => `*'"${option}"'*`), "*\\\\u*"];
  return [`{ read_options && ${oneOf("$section", patterns)}; }`];
}

type Branch = [patterns: string, body: string];

function caseOf(subject: string, branches: Branch[]): string {
  const lines = branches.map(([patterns, body]) =>
    body.includes("\n") ? `${patterns})\n${indent(body)} ;;` : `${patterns}) ${body} ;;`,
  );
  return `case ${subject} in\n${indent(lines.join("\n"))}\nesac`;
}

function oneOf(subject: string, patterns: string[]): string {
  return `case ${subject} in ${patterns.join(" | ")}) ;; *) false ;; esac`;
}

function anyCue(cues: readonly Cue[]): string {
  const tests = cues.map((clues) => {
    const parts = clues.map(clueTest);
    return parts.join(parts.join().length < WIDTH ? " && " : " &&\n  ");
  });
  return anyOf(tests.map((test, at) => (cues[at]?.length === 1 ? test : `{ ${test}; }`)));
}

function anyOf(tests: string[]): string {
  return tests.filter((test) => test !== "false").join(" ||\n") || "false";
}

function clueTest({ test, args }: Clue): string {
  const lines = [test as string];
  for (const word of args.map((arg) => (/^[\w.-]+$/.test(arg) ? arg : singleQuoted(arg)))) {
    const last = lines.pop() ?? "";
    lines.push(...(last.length + word.length < WIDTH ? [`${last} ${word}`] : [last, `  ${word}`]));
  }
  return lines.join(" \\\n");
}

function indent(text: string): string {
  return text.replace(/^/gm, "  ");
}
