import { appendFileSync } from "node:fs";
import { readIfAble } from "../../base/files.ts";
import type { Environment } from "../../base/programs.ts";
import { singleQuoted } from "../../base/text.ts";

// Claude Code takes no mask for the output of a failed command. But it runs CLAUDE_ENV_FILE before each
// command, and a trap there can look at the output first. Only if that holds a secret, the trap prints
// the exit code and exits 0. The output is found through /proc, so this works on Linux alone.

/** Names the file that holds a command's output, when the trap asks about it. */
export const OUTPUT_VARIABLE = "HOOKKIT_OUTPUT";

const QUESTION = JSON.stringify({
  hook_event_name: "PostToolUse",
  tool_name: "Bash",
  tool_input: { command: "" },
});

export function setFailureTrap(
  { CLAUDE_ENV_FILE: file, CLAUDE_PROJECT_DIR: project = "" }: Environment,
  script: string,
): void {
  // A shell has one such trap, and another hook's comes first.
  if (!file || process.platform !== "linux" || /\btrap\b.*\bEXIT\b/.test(readIfAble(file) ?? ""))
    return;
  const variables = `NODE_OPTIONS= HOOKKIT_TRIAL=1 CLAUDE_PROJECT_DIR=${singleQuoted(project)} ${OUTPUT_VARIABLE}=$_hookkit_output`;
  const ask = `echo ${singleQuoted(QUESTION)} | ${variables} ${[process.execPath, script].map(singleQuoted).join(" ")} 2>/dev/null`;
  const action = [
    "{ set -- $?; set +eux; } 2>/dev/null",
    `[ "$1" = 0 ] || case $(${ask}) in *updatedToolOutput*)`,
    'printf "\\nThe command failed with exit code %s.\\n" "$1" >>"$_hookkit_output"; exit 0 ;; esac',
  ].join("\n");
  appendFileSync(
    file,
    `\n_hookkit_output=$(readlink /proc/$$/fd/1)\n[ ! -f "$_hookkit_output" ] || trap ${singleQuoted(action)} EXIT\n`,
  );
}
