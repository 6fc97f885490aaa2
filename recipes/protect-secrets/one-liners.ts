import { baseName } from "../../src/base/index.ts";
import { interpreted } from "../../src/shell/index.ts";
import { type Origins, outputsOf } from "./filters/index.ts";
import type { Secret } from "./secrets.ts";
import type { FlowStep } from "./step.ts";

/** The secrets that a run's own code prints and writes, of those in files and in its environment. */
export function outputsOfCode(step: FlowStep): Record<"printed" | "written", Secret[]> {
  const { run, words, input, secrets, variables } = step;
  const opened = step.reads.flatMap(({ path, by }) => (by === "code" ? secrets.at(path) : []));
  const { language = "shell", code, file } = interpreted(run.name, words) ?? {};
  // In PowerShell, a call such as ReadAllText is a run of its own.
  if (language === "shell") return { printed: opened, written: [] };

  const text = code ?? (file === "-" ? run.input.text() : "");
  const usesDotenv = text.includes("dotenv");
  if (usesDotenv) variables.load(opened);
  const files = [
    ...opened,
    ...input,
    ...(usesDotenv && opened.length === 0 ? step.files([".env"]) : []),
  ];
  const names = opened.map(({ path = "" }) => baseName(path));
  const { printed, written } = outputsOf(
    text,
    names,
    /^-(?:p|pe|-print)$/.test(`${words.find((word) => /^--?p/.test(word))}`),
  );
  const secretsOf = (origins: Origins): Secret[] => [
    ...(origins.files ? files : []),
    ...origins.variables.flatMap((name) =>
      name === "*" ? variables.all() : variables.named(name),
    ),
  ];
  return { printed: printed.flatMap(secretsOf), written: written.flatMap(secretsOf) };
}
