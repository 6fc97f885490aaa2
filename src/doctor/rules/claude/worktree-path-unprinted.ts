import { once } from "../../../base/collections.ts";
import { UNKNOWN } from "../../../base/marks.ts";
import { programName } from "../../../base/paths.ts";
import { behaviourOf, isProse, type Print } from "../../code/behaviour.ts";
import type { CallStep } from "../../code/outline.ts";
import type { Script } from "../../code/script.ts";
import { mention } from "../../code/search.ts";
import { type Hook, isAllRead } from "../../hook.ts";
import type { Rule } from "../../rule.ts";

/** Programs that set a folder up, and never print a bare path. */
const SET_UP = new Set(
  (
    ": . [ true false test set trap cd read source export local cp ln mv rm mkdir touch chmod " +
    "rsync sleep git npm pnpm yarn bun uv pip pip3 poetry bundle composer cargo go make direnv " +
    "mise docker dotnet mix pre-commit lefthook date code open osascript notify-send"
  ).split(" "),
);

function mayBePath(print: Print): boolean {
  const startsAsPath = print.text.startsWith(UNKNOWN) || /^[/~.]/.test(print.text);
  return (
    print.stream === "stdout" && (!isProse(print) || (startsAsPath && !/ \w+ /.test(print.text)))
  );
}

function mayPrintPath({ name, command }: CallStep, files: string[]): boolean {
  const words = command?.words ?? [];
  if (words.some((word) => files.some((file) => word.endsWith(file)))) return false;
  const isQuiet = /^(?:python3? -m|curl .*-[oO]\b)/.test(words.slice(0, 8).join(" "));
  if (isQuiet) return false;
  return !SET_UP.has(programName(name)) || words.some((word) => /^(?:rev-parse|run)$/.test(word));
}

const printsPath = once((script: Script) => behaviourOf(script).prints.some(mayBePath));
const sharesOutput = mention(/\binherit\b|worktreePath/);

function printsNoPath(hook: Hook): boolean {
  // What these print is judged by their own text.
  const files = hook.scripts.flatMap(({ parts }) =>
    parts.flatMap(({ code }) => code.file?.split(/[\\/]/).at(-1) ?? []),
  );
  const mayPrint = (script: Script): boolean =>
    printsPath(script) ||
    sharesOutput(script) !== undefined ||
    behaviourOf(script).speakers.some(({ step }) => mayPrintPath(step, files));
  return isAllRead(hook) && !hook.scripts.some(mayPrint);
}

export const worktreePathUnprinted: Rule = {
  name: "worktree-path-unprinted",
  summary: "A WorktreeCreate hook prints no folder",
  check({ handlers, hooks }) {
    const isCreate = ({ event }: { event: string }): boolean => event === "WorktreeCreate";
    const silent = hooks.filter((hook) => isCreate(hook.handler) && printsNoPath(hook));
    // One hook may make the worktree, and the others set it up.
    if (silent.length < handlers.filter(isCreate).length) return [];
    return silent.map(({ at }) => ({
      severity: "warning",
      at,
      message:
        "A WorktreeCreate hook must make the worktree and print its path, and this prints none",
      fix: "Create the worktree and print its path last, or do the set-up at SessionStart.",
    }));
  },
};
