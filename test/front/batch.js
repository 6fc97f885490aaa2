import fs from "node:fs";
import path from "node:path";
import { REPO } from "../support/sandbox.js";

export const SHELLS = {
  dash: ["dash"],
  bash: ["bash", "--posix"],
  zsh: ["zsh", "--emulate", "sh"],
  busybox: ["busybox", "sh"],
};

/** The front's constants and functions, without the lines that run. */
const DEFINITIONS = /^(?:NEWLINE='\n'|BACKSLASH=.*|\w+\(\) \{\n[\s\S]*?^\})$/gm;

/** Which of these inputs, one line each, the front passes by itself. */
export const passedByFront = (...args) => ask("is_harmless", ...args);

/** Which of them it denies when there is no Node. */
export const deniedWithoutNode = (...args) => ask("read_call; is_plain_offence", ...args);

/** One process answers for all inputs. */
async function ask(question, box, recipe, inputs, [shell, ...flags] = ["sh"]) {
  const front = fs.readFileSync(path.join(REPO, "dist/hooks/lib/front"), "utf8");
  const functions = front.match(DEFINITIONS).join("\n");
  const script = `../batch-${shell}-${recipe}.sh`;
  box.write(
    script,
    `${functions}
    set -f; IFS=" $NEWLINE" LC_ALL=C recipe=$1 script=$2 folder=$3; read_stamp
    while IFS= read -r input; do doubt=''; if ${question}; then echo yes; else echo no; fi; done`,
  );
  const args = [recipe, path.join(REPO, "dist/hooks", recipe), box.path(".claude/hooks/hookkit")];
  const input = `${inputs.join("\n")}\n`;
  const { out, err } = await box.run(shell, [...flags, script, ...args], { input });
  const answers = out.trimEnd().split("\n");
  if (err || answers.length !== inputs.length) throw new Error(`the front failed: ${err}`);
  return answers.map((answer) => answer === "yes");
}
