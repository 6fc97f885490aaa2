import { GIT_COMMANDS, INTERPRETERS, PROGRAMS, RUNNERS, WRAPPERS } from "../shell/tables.ts";
import { anyFlag, anyText, anyWord, type Clue, type Cue, REDIRECTION } from "./cues.ts";

// Every guard watches hookkit's own files and commands, so all that can change a file concerns them all.
// A program in the analysis' tables is a cue by its name alone, unless a row here narrows that.

const GIT_VIEWERS = ["diff", "log", "show"];
const GIT_CHANGERS = [...GIT_COMMANDS.keys(), "apply", "stash", "worktree"].filter(
  (name) => !GIT_VIEWERS.includes(name),
);

/** Everyday programs that change nothing without one of these clues. */
const NARROWED: [names: string, clues: Clue[]][] = [
  ["git", [anyWord([...GIT_CHANGERS, "--o", "--ou*"])]],
  ["sed gsed", [anyFlag("iw"), anyWord(["w", "*[0-9gp]w"])]],
  ["find gfind", [anyWord(["-delete", "-exec*", "-ok*", "-fprint*", "-fls"])]],
  ["sort gsort", [anyFlag("o")]],
  ["cmd", [anyWord(["c", "k", "r"])]],
  ["prettier", [anyFlag("w")]],
  // Only with `cp`, which is a cue by itself.
  ["docker podman kubectl aws gsutil gcloud", []],
];

/** A shell's text has its words in sight, and these languages call nothing without a parenthesis. */
const SHELLS = "sh bash zsh dash ksh mksh ash fish csh tcsh".split(" ");
const NEED_PARENTHESES = "python pypy py node nodejs tsx ts-node bun deno".split(" ");

const narrowed = [
  ...NARROWED.flatMap(([names]) => names.split(" ")),
  ...SHELLS,
  ...NEED_PARENTHESES,
];
const programs = [...PROGRAMS.keys(), ...RUNNERS.keys(), ...INTERPRETERS.keys()].filter(
  (name) => !name.includes(" ") && !narrowed.includes(name),
);

export const COMMON_CUES: Cue[] = [
  [REDIRECTION],
  [anyWord([...programs, "hookkit", "hookkit[.#]*", "hookkit-[0-9]*"])],
  ...NARROWED.flatMap(([names, clues]) => clues.map((clue) => [anyWord(names.split(" ")), clue])),
  [anyText("("), anyWord([...NEED_PARENTHESES, "python*", "pypy*", "py[0-9]*"])],
  // It can put a word together for a shell to run.
  [anyWord(["printf"]), anyText("|", "<(")],
];

/** A wrapper's own name for one of these programs, as `rtk read` is for `cat`. */
export function otherNamesOf(programs: readonly string[]): Cue[] {
  return [...WRAPPERS].flatMap(([wrapper, { renames = [] }]) =>
    [...renames]
      .filter(([, program]) => programs.includes(program))
      .map(([name]) => [anyWord([wrapper]), anyWord([name])]),
  );
}
