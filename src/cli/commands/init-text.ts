import type { JsonObject } from "../../base/json.ts";
import { excerpt, shellWord } from "../../base/text.ts";
import { whyBetter } from "../../install/overlap.ts";
import type { Plan, Result } from "../../install/plan/plan.ts";
import { runnerPrefix } from "../../install/project-facts.ts";
import type { Choice, ProjectState } from "../../install/proposal.ts";
import { describeTests, hookDoing } from "../../install/proposal.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { idleLine, paint, print, safe, wrap } from "../output.ts";
import { shareLine, tryLine } from "./add-text.ts";
import type { Checkup } from "./doctor.ts";

const LABEL_WIDTH = 14;
const NAME_WIDTH = 19;

function row(label: string, text: string, width: number): string {
  return `  ${label}`.padEnd(width) + wrap(safe(text), width);
}

export function printFindings({ facts, installed, overlaps }: ProjectState): void {
  const agents = [...facts.agents].map(
    ([{ title }, sign]) => `${title} (${sign ?? "the default"})`,
  );
  const present = [
    ...new Set(
      installed.map(
        ({ recipe, site }) => recipe.name + (site.scope === "project" ? "" : ` (${site.scope})`),
      ),
    ),
  ];
  print(
    paint.bold("Found"),
    row("Agents", agents.join(", "), LABEL_WIDTH),
    row("Formatters", facts.formatters.join(", ") || "none", LABEL_WIDTH),
    row("Tests", describeTests(facts) || "none that are quick", LABEL_WIDTH),
    ...(present.length > 0 ? [row("Installed", present.join(", "), LABEL_WIDTH)] : []),
    "",
  );
  if (overlaps.length === 0) return;
  const lines = overlaps.flatMap((overlap) => [
    `  ${safe(overlap.place)}  ${paint.dim(safe(excerpt(overlap.command, 50)))}`,
    row(
      "",
      whyBetter(overlap) + (overlap.doesMore ? " Your hook may do more, so it stays." : ""),
      4,
    ),
  ]);
  print(paint.bold("Hooks that a recipe does better"), ...lines, "");
}

export function findingsJson({ facts, overlaps }: ProjectState, { replaced }: Choice): JsonObject {
  return {
    found: {
      agents: [...facts.agents.keys()].map(({ name }) => name),
      formatters: facts.formatters,
      testCommand: facts.testRules.at(-1)?.replace(/^[^:]*: /, "") ?? null,
      testRules: facts.testRules,
    },
    overlaps: overlaps.map((overlap) => ({
      place: overlap.place,
      command: overlap.command,
      recipes: overlap.replacements.map(({ recipe }) => recipe),
      why: whyBetter(overlap),
      doesMore: overlap.doesMore,
      replaced: replaced.includes(overlap),
    })),
  };
}

function added({ results }: Plan): Result[] {
  return results.filter(({ status }) => status === "added");
}

/** Each recipe once, under the files that it goes into. */
function recipeRows(workspace: Workspace, plan: Plan, verb: string): string[] {
  const groups = new Map<string, string[]>();
  for (const recipe of new Set(added(plan).map((result) => result.recipe))) {
    const files = added(plan)
      .filter((result) => result.recipe === recipe)
      .map(({ site }) => shown(workspace, site.settings))
      .join(", ");
    groups.set(files, [...(groups.get(files) ?? []), row(recipe.name, recipe.summary, NAME_WIDTH)]);
  }
  return [...groups].flatMap(([files, rows]) => [`${verb} ${wrap(safe(files), 2)}`, ...rows]);
}

export function printResults(
  workspace: Workspace,
  { overlaps }: ProjectState,
  plan: Plan,
  { agents, replaced, leftToHooks }: Choice,
  dryRun: boolean,
): void {
  const done = `${paint.green("✓")} `;
  const takenOut = replaced.map(({ place }) => place).join(", ");
  print(
    ...recipeRows(workspace, plan, dryRun ? "Would add to" : `${done}Added to`),
    ...(takenOut
      ? [
          `${dryRun ? "Would take" : `${done}Took`} out ${wrap(`${safe(takenOut)}. No script is deleted.`, 2)}`,
        ]
      : []),
  );
  if (plan.files.length === 0) print(idleLine("Nothing to add. Nothing changed."));
  const left = leftToHooks.filter((recipe) =>
    agents.some((agent) => hookDoing(recipe, agent, overlaps, replaced)),
  );
  if (left.length > 0) {
    const names = left.map(({ name }) => name).join(" ");
    print(
      idleLine(
        wrap(
          `Left to your own hooks: ${names.replaceAll(" ", ", ")}. To run both: hookkit add ${names}`,
          2,
        ),
      ),
    );
  }
  if (replaced.length === 0 && overlaps.some(({ doesMore }) => !doesMore)) {
    print(idleLine("Your own hooks stay. --replace puts the recipes in their place."));
  }
}

export async function printProposal(
  workspace: Workspace,
  situation: ProjectState,
  plan: Plan,
  choice: Choice,
  flags: Flags & { set?: string[] },
): Promise<void> {
  printResults(workspace, situation, plan, choice, true);
  if (plan.files.length === 0) return;
  const words = [
    "hookkit init --yes",
    ...(choice.replaced.length > 0 ? ["--replace"] : []),
    ...(flags.agent ?? []).map((agent) => `--agent ${agent}`),
    ...(flags.scope ? [`--scope ${flags.scope}`] : []),
    ...(flags.set ?? []).map((pair) => `--set ${safe(shellWord(pair))}`),
  ];
  print(
    "",
    `Nothing was changed. To do this, run: ${paint.cyan((await runnerPrefix(workspace)) + words.join(" "))}`,
  );
}

export async function printEnding(
  workspace: Workspace,
  plan: Plan,
  verdict: Checkup,
): Promise<void> {
  const prefix = await runnerPrefix(workspace);
  const more =
    verdict.errors + verdict.warnings > 0 ? ` To see more, run: ${prefix}hookkit doctor` : "";
  print("", wrap(`doctor: ${verdict.text}${more}`, 2));

  // A denied write shows in any project, whatever state it is in.
  const guards = added(plan).filter(({ recipe }) => recipe.isGuard);
  const guard =
    guards.find(({ recipe }) => "write" in (recipe.examples?.deny?.[0] ?? {})) ??
    guards[0] ??
    added(plan)[0];
  const line = guard && tryLine(guard);
  if (line) print(`Try it: ${paint.cyan(prefix + line)}`);
  const share = shareLine(workspace, plan.files);
  if (share) print(`Share it: ${paint.cyan(share)}`);
}
