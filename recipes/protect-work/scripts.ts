import { isKnown, locate, readIfAble, singleQuoted, statsOf } from "../../src/base/index.ts";
import type { Run } from "../../src/shell/index.ts";
import { interpreted, isAmong } from "../../src/shell/index.ts";
import type { Assessment, Expansion } from "./losses/assessment.ts";
import { isWithin } from "./places.ts";

// A shell script that is not committed is judged as the same text inline: the agent may have just
// written it. Committed scripts and installed programs are full of deletes that cannot be judged.

const MAX_BYTES = 256 * 1024;
/** Outside the project, only its age tells a new script from an installed one. */
const NEW_FOR_MS = 24 * 60 * 60_000;

export function scriptOf(run: Run, assessment: Assessment): Expansion | undefined {
  const { name, argv, cwd } = asScriptCall(run);
  const code = interpreted(name, argv.slice(1));
  const isShell = code?.language === "shell" || code?.language === "powershell";
  if (code && (!isShell || code.file === undefined)) return undefined;
  const isSourced = argv[0] === "source" || argv[0] === ".";
  const [given = "", ...args] = code?.positional ?? argv.slice(Number(isSourced));
  const file = code?.file === "-" ? run.input.file : given;
  const isPath = code || isSourced || /[\\/]|\.ps1$/i.test(given);
  if (!file || !isPath || !isKnown(file + cwd)) return undefined;

  const path = assessment.resolve(locate(cwd, file), true);
  const text = writtenByLine(path, assessment) ?? uncommittedText(path, assessment);
  if (!text) return undefined;
  if (code?.language === "powershell" || /\.ps1$/i.test(path)) {
    return { text, cwd, dialect: "powershell" };
  }
  // A file that is run by its path, with no shebang, goes to the shell.
  if (!code && !isSourced && /^#!(?!.*\b(?:ba|da|k|z)?sh\b)/.test(text)) return undefined;
  return { text: `sh -c ${[text, file, ...args].map(singleQuoted).join(" ")}`, cwd };
}

/** `cat tidy.sh | bash` and `eval "$(cat tidy.sh)"` come to `sh tidy.sh`. */
function asScriptCall(run: Run): Run {
  const { name, argv, output } = run;
  const takesCode = (reader: Run): boolean => {
    const operands = reader.argv.slice(1).filter((word) => !word.startsWith("-"));
    return (
      (isAmong(reader.argv[0], "eval source .") ||
        interpreted(reader.name, [])?.language === "shell") &&
      operands.length === Number(output.to === "capture") &&
      !operands.some((word) => word.includes(" "))
    );
  };
  const isFed = name === "cat" && "readers" in output && output.readers.some(takesCode);
  return isFed ? { ...run, name: "sh", argv: ["sh", ...argv.slice(1)] } : run;
}

/** `cat > tidy.sh <<EOF … EOF; sh tidy.sh` */
function writtenByLine(path: string, assessment: Assessment): string | undefined {
  const pieces = assessment.steps.changes.flatMap(({ run, path: target, action }) => {
    const isWrite = run && action === "write" && assessment.earlier.includes(run);
    if (!isWrite || assessment.resolve(target, true) !== path) return [];
    if (isAmong(run.name, "cat tee")) return run.input.text();
    const words = run.argv.slice(1).filter((word) => !/^(?:-[en]+|%s\\n)$/.test(word));
    return isAmong(run.name, "echo printf") ? words.join("\n").replaceAll("\\n", "\n") : [];
  });
  return pieces.join("\n") || undefined;
}

function uncommittedText(path: string, assessment: Assessment): string | undefined {
  const stats = statsOf(path);
  if (!stats?.isFile() || stats.size > MAX_BYTES) return undefined;
  const { places } = assessment;
  const isNew = stats.mtimeMs > Date.now() - NEW_FOR_MS;
  if (!isWithin(path, places.workingRoot) && !isNew) return undefined;
  const text = readIfAble(path);
  if (!text || text.includes("\0")) return undefined;
  const isLoose = places.isTemporary(path) || places.isDisposable(path, false);
  return isLoose || [...assessment.survey(path)].length > 0
    ? text.replaceAll("\r\n", "\n")
    : undefined;
}
