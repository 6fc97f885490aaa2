import { isAmong, optionValues, parseArgs } from "../../src/shell/index.ts";
import type { Secret } from "./secrets.ts";
import type { FlowStep } from "./step.ts";

/**
 * Notes the variables that a run takes from a secret: `source .env`, `export $(cat .env)`,
 * `--env-file .env`, `read`. Gives the secrets that the shell itself loads.
 */
export function loadVariables({
  run,
  words,
  input,
  inWords,
  files,
  variables,
}: FlowStep): Secret[] {
  const args = parseArgs(words, { valued: "--env-file -e" });
  const isDotenv = /dotenv|^env-cmd/.test(`${run.name} ${words}`);
  variables.load(files(optionValues(args, isDotenv ? "--env-file -e" : "--env-file")));
  if (isDotenv) variables.load(files([".env"]));

  if (isAmong(run.name, "read mapfile")) {
    // With IFS at the equals sign, the first variable gets only a name.
    const skipped = run.variables.IFS === "=" && input.every(({ isEnv }) => isEnv) ? 1 : 0;
    for (const name of args.operands.slice(skipped)) variables.assign(name, input);
  }
  const sourced = isAmong(run.name, "source .") ? words : [];
  const pasted = isAmong(run.name, "source . eval export env") ? inWords : [];
  const loaded = files([...sourced, ...pasted.flatMap(({ path }) => path ?? [])]);
  variables.load(loaded);
  return loaded;
}
