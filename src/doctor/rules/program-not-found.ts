import { isKnown } from "../../base/marks.ts";
import { isOnPath } from "../../base/programs.ts";
import { atField } from "../../checks/finding.ts";
import { agentEnv } from "../../settings/environment.ts";
import type { Rule } from "../rule.ts";
import { fileTests, probedNames } from "../script-uses.ts";

const BUILTINS =
  ". : [ alias bg break builtin cd command continue declare disown echo eval exec exit export " +
  "false fg getopts hash jobs kill let local mapfile popd printf pushd pwd read readarray " +
  "readonly return set shift shopt source test time times trap true type typeset ulimit umask " +
  "unalias unset wait";
// These come with a desktop, and a CI machine's lack of them says nothing.
const DESKTOP =
  "osascript afplay say open pbcopy terminal-notifier notify-send paplay aplay xdg-open " +
  "powershell powershell.exe cmd cmd.exe";
const EXEMPT = new Set(`${BUILTINS} ${DESKTOP}`.split(" "));

export const programNotFound: Rule = {
  name: "program-not-found",
  summary: "A command needs a program that is not on PATH",
  check({ workspace, commands }) {
    const env = agentEnv(workspace);
    const found = new Map<string, boolean>();
    const isFound = (name: string): boolean => {
      found.set(name, found.get(name) ?? isOnPath(name, env));
      return found.get(name) === true;
    };
    return commands.flatMap(({ handler, text, nodes, runs, settingsEnv }) => {
      // The words of a command that does not parse are only guesses.
      if (nodes.some((node) => node.type === "Script" && node.errors?.length)) return [];
      if ("PATH" in settingsEnv || /\bPATH=/.test(text)) return [];
      // What runs after a check, or after a script that may set PATH, is the author's concern.
      const end = runs.findIndex(
        (run) => fileTests([run]).length > 0 || /^(?:source|\.|eval)$/.test(run.argv[0] ?? ""),
      );
      const probed = probedNames(runs);
      const probes = probed.some((name) => !name.startsWith("-") && !isFound(name));
      const names = (end < 0 ? runs : runs.slice(0, end))
        .filter(({ managed }) => !managed && !probes)
        .map(({ argv }) => argv[0] ?? "")
        .filter(
          (name) =>
            isKnown(name) && /^[^\s\\/$]+$/.test(name) && !EXEMPT.has(name) && !isFound(name),
        );
      return [...new Set(names)].map((name) => ({
        severity: "warning",
        at: atField(handler, "command"),
        message: `${name} is not on PATH here`,
        fix: "Install it, correct the name, or give its full path.",
      }));
    });
  },
};
