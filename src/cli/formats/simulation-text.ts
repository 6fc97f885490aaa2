import { paint, safe, wrap } from "../output.ts";
import type { SimulationReport } from "../simulation.ts";
import { eventLabel } from "./event.ts";

const MAX_LINES = 40;
const MAX_UNHEARD_LINES = 5;
const COLOURS = {
  pass: paint.green,
  allow: paint.green,
  ask: paint.yellow,
  defer: paint.yellow,
  block: paint.red,
  stop: paint.yellow,
};

export function simulationLines(report: SimulationReport): string[] {
  const { verdict, event, agent, updatedInput } = report;

  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", paint.bold(title), ...lines] : [];
  const caution = (text: string): string => `${paint.yellow("!")} ${wrap(safe(text), 6)}`;

  const ran = report.handlers.flatMap((handler) => {
    const exit = handler.exitCode === null ? "failed" : `exit ${handler.exitCode}`;
    const ending = handler.timedOut ? "timed out" : exit;
    const facts = safe(
      `${handler.file}:${handler.line}, ${ending}, ${handler.ms} ms: ${handler.verdict}`,
    );
    return [
      `  ${paint.cyan(nameOf(handler))}`,
      `    ${paint.dim(facts)}`,
      ...unheard(handler).map((line) => `    ${paint.dim(wrap(safe(`stderr: ${line}`), 6))}`),
      ...handler.traps.map((trap) => `    ${caution(trap)}`),
    ];
  });
  return [
    `${COLOURS[verdict](paint.bold(verdict))}  ${eventLabel(event, agent)}: ${report.meaning}`,
    ...section("The model sees", quoted(report.model)),
    ...section("The user sees", quoted(report.user)),
    ...section("The input becomes", quoted(updatedInput ? [JSON.stringify(updatedInput)] : [])),
    ...section("Ran", ran),
    ...section("Not run", notRunLines(report)),
    ...section(
      "Note",
      report.notes.map((note) => `  ${wrap(safe(note), 2)}`),
    ),
  ];
}

/** Recipes that are for other tools are no news, so they share one line. */
function notRunLines({ notRun }: SimulationReport): string[] {
  const unmatched = notRun.filter(({ recipe, why }) => recipe && why.includes("does not match"));
  const others = notRun.filter((handler) => !unmatched.includes(handler));
  const recipes = [...new Set(unmatched.flatMap(({ recipes }) => recipes))].join(", ");
  return [
    ...others.flatMap(({ file, line, why, ...handler }) => [
      `  ${nameOf(handler)}`,
      `    ${paint.dim(wrap(safe(`${file}:${line}: ${why}`), 4))}`,
    ]),
    ...(recipes ? [`  ${wrap(`${recipes} (hookkit): the matcher does not match`, 4)}`] : []),
  ];
}

function nameOf({ recipes, command }: { recipes: string[]; command: string }): string {
  return recipes.length > 0 ? `${recipes.join(", ")} (hookkit)` : safe(command);
}

/** What a hook said on stderr before it exited 0. Often that is why it did nothing. */
function unheard({ exitCode, stderr }: SimulationReport["handlers"][number]): string[] {
  const lines = exitCode === 0 ? stderr.split(/\r?\n/) : [];
  return lines.filter((line) => line.trim()).slice(0, MAX_UNHEARD_LINES);
}

function quoted(texts: string[]): string[] {
  const lines = texts.flatMap((text) => text.split(/\r?\n/));
  const rest = lines.length - MAX_LINES;
  return [
    ...lines.slice(0, MAX_LINES).map((line) => `  ${wrap(safe(line), 2)}`),
    ...(rest > 0 ? [paint.dim(`  … ${rest} more lines; --json has them all`)] : []),
  ];
}
