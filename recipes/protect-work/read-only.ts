import type { Call } from "../../src/api.ts";
import { AGENTS, toolNames } from "../../src/api.ts";
import type { Analysis, Run } from "../../src/shell/index.ts";
import { readGit } from "../../src/shell/index.ts";

// Calls that plainly change no file, and so need no checkpoint.

/** What they write through the shell or an option shows as a change in the analysis. */
const READERS =
  `ls cat head tail wc grep egrep fgrep rg ag find fd tree stat file du df pwd cd pushd popd echo
  printf which type command whoami id date uname hostname env printenv test [ true false : sleep sort uniq cut tr
  nl tac column diff cmp comm jq basename dirname realpath readlink sed xargs ps pgrep lsof export set
  get-childitem get-content get-location select-string test-path write-output`.split(/\s+/);

const GIT_READERS =
  `status diff log show blame grep ls-files ls-tree ls-remote rev-parse rev-list describe shortlog
  cat-file check-ignore merge-base for-each-ref show-ref remote`.split(/\s+/);

/** The verb in the name of an MCP tool. */
const ONLY_READS = /(?:^|[_:-])(?:read|get|list|search|find|view|fetch|describe)(?:[_A-Z-]|$)/;
const ALSO_WRITES = /write|create|replace|edit|delete|remove|update|move|run|exec|query/i;
/** A tool that gets something may also put it in a file that its input names. */
const NAMES_FILE = /"[^":]{0,400}\w\.[a-z]\w{0,7}"|"\w{0,40}(?:path|out|dest|dir)\w{0,40}":/i;

export function isReadOnly(call: Call, { runs, changes, gaveUp }: Analysis): boolean {
  switch (call.kind) {
    case "shell":
      return (
        gaveUp.length === 0 &&
        changes.every(({ path }) => path.startsWith("/dev/")) &&
        runs.every(onlyReads)
      );
    case "other":
      // An agent's own tools plan, ask and delegate. The calls of a subagent come one by one.
      return (
        AGENTS.some((agent) => toolNames(agent).includes(call.name)) ||
        (ONLY_READS.test(call.name) &&
          !ALSO_WRITES.test(call.name) &&
          !NAMES_FILE.test(JSON.stringify(call.input)))
      );
    default:
      return call.kind !== "edit";
  }
}

function onlyReads(run: Run): boolean {
  // A script of the project's may have the name of a reader.
  if (/^\.|[\\/]/.test(run.argv[0] ?? "") && !/^\/(?:usr\/)?bin\//.test(run.argv[0] ?? ""))
    return false;
  if (
    run.argv.some(
      (word) =>
        /^--(?:output|exec|pre)\b/.test(word) || (run.name === "fd" && /^-[xX]$/.test(word)),
    )
  )
    return false;
  return run.name === "git"
    ? GIT_READERS.includes(readGit(run)?.subcommand ?? "")
    : READERS.includes(run.name);
}
