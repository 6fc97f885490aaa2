import { join } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { simulatorOf } from "../../agents/simulators.ts";
import { folderOf, siteOf } from "../../agents/sites.ts";
import { Refusal, UsageError } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";
import { shellWord } from "../../base/text.ts";
import { mismatchOf } from "../../doctor/matchers.ts";
import { cautions } from "../../install/cautions.ts";
import { packageFile } from "../../install/package-files.ts";
import { adding, byScope } from "../../install/plan/orders.ts";
import { joinPlans, type Plan } from "../../install/plan/plan.ts";
import { planScope } from "../../install/plan/scope.ts";
import { languageOf, planNew, type Starter } from "../../install/plan/starter.ts";
import { takeSnapshot, teamRecipesIn } from "../../install/snapshot.ts";
import { describeRecipe, recordOf, requireRecipeName } from "../../install/team.ts";
import { transact } from "../../install/transact.ts";
import type { Example } from "../../run/public.ts";
import { matchesAny } from "../../settings/matcher.ts";
import { eventOf, namesOfTool } from "../../settings/vocabulary.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { sampleOf, toolField } from "../../simulate/payload.ts";
import { agentsNamed, type Flags, requireEvent } from "../flags.ts";
import { doneLine, paint, print, safe } from "../output.ts";
import { report, testLine } from "../report.ts";

export interface NewFlags extends Flags {
  recipe?: boolean;
  event?: string;
  matcher?: string;
  lang?: Starter["language"];
}

export async function create(workspace: Workspace, name: string, flags: NewFlags): Promise<number> {
  if (flags.recipe) return createRecipe(workspace, name, flags);
  if (!flags.event)
    throw new UsageError("Give --recipe for a recipe, or --event <name> for a plain hook.");
  if (!/^\w[\w.-]{0,99}$/.test(name)) {
    throw new UsageError(
      `"${name}" cannot be a hook's name. Use letters, digits and dashes, and no path.`,
    );
  }
  const { event, matcher, lang: language = languageOf(name) } = flags;
  const agents = agentsNamed(flags, "default");
  for (const agent of agents) requireWorkable(agent, event, matcher);
  const sites = agents.map((agent) => siteOf(workspace, agent, flags.scope ?? "project"));

  const makePlan = (): Plan =>
    joinPlans(sites.map((site) => planNew(workspace, site, { name, event, matcher, language })));
  const plan = await transact(makePlan, flags.dryRun ?? false);
  plan.warnings.push(...(await cautions(workspace, sites, plan)));

  const tryLines = agents.map((agent) => tryLine(workspace, agent, event, matcher));
  const scripts = plan.files.filter(({ role }) => role === "script");
  await report(workspace, plan, flags, () => {
    sites.forEach((site, index) => {
      const [script, settings] = [scripts[index]?.path ?? "", site.settings].map((path) =>
        safe(shown(workspace, path)),
      );
      const line = `${flags.dryRun ? "Would create" : "Created"} ${script}, run on ${event} by ${settings}`;
      print(doneLine(line));
      if (flags.dryRun) return;
      print("  It does nothing until you fill in the place marked YOUR RULE.");
      print(`  Try it: ${paint.cyan(safe(tryLines[index] ?? ""))}`);
    });
  });
  return 0;
}

async function createRecipe(workspace: Workspace, given: string, flags: Flags): Promise<number> {
  const name = given.replace(/\.mjs$/, "");
  requireRecipeName(name);
  const [scope, template] = [
    flags.scope ?? "project",
    packageFile("templates/starters/recipe.mjs"),
  ];
  const file = `recipes/${name}.mjs`;
  const path = join(folderOf(workspace, scope), file);
  const text = readText(template).replaceAll("NAME", name);
  const record = recordOf(describeRecipe(workspace, template, text));
  const request = {
    recipe: { ...record, name, scope },
    edits: [],
    agents: flags.agent && agentsNamed(flags, "all"),
  };
  byScope(workspace, [request], scope);
  const makePlan = (): Plan => {
    const snapshot = takeSnapshot(workspace, scope);
    const present = teamRecipesIn(snapshot.folder, scope).find((recipe) => recipe.name === name);
    if (present)
      throw new Refusal(
        `${shown(workspace, join(snapshot.folder.path, present.file))} is there already. Choose another name.`,
      );
    return planScope(snapshot, {
      force: false,
      files: new Map([[file, text]]),
      noted: { [name]: record },
      edit: adding(snapshot, [request]),
    });
  };
  const plan = await transact(makePlan, flags.dryRun ?? false);
  plan.results = plan.results.filter(({ recipe }) => recipe.name === name);
  plan.warnings.push(
    ...(await cautions(
      workspace,
      plan.results.map(({ site }) => site),
      plan,
    )),
  );
  await report(workspace, plan, flags, () => {
    const titles = plan.results.map(({ site }) => site.agent.title).join(", ");
    print(
      doneLine(
        `${flags.dryRun ? "Would create" : "Created"} ${safe(shown(workspace, path))}, on for ${titles}`,
      ),
    );
    if (flags.dryRun) return;
    print(
      "  Put your own rule in place of its example.",
      `  Try it: ${paint.cyan(`hookkit test --recipe ${name}`)}`,
    );
  });
  return 0;
}

function requireWorkable(agent: Agent, event: string, matcher: string | undefined): void {
  requireEvent(agent, event);
  const obstacle = agent.noStarter?.(event, matcher);
  if (obstacle) throw new UsageError(obstacle);
  if (matcher === undefined) return;
  if (!eventOf(agent, event)?.matches) throw new UsageError(`${event} takes no matcher.`);
  const problem = mismatchOf(agent, event, matcher);
  if (problem?.certain) {
    throw new UsageError(`Matcher "${matcher}" never matches: ${problem.why}. ${problem.fix}`);
  }
}

const TRIALS: Example[] = [{ bash: "echo hello" }, { write: "notes.txt" }, { read: "notes.txt" }];

/** A `hookkit test` line whose event reaches this matcher. */
function tryLine(
  workspace: Workspace,
  agent: Agent,
  event: string,
  matcher: string | undefined,
): string {
  const { matches = "", values = [] } = eventOf(agent, event) ?? {};
  const simulator = simulatorOf(agent);
  const parsed = agent.readMatcher(matcher, event);
  const takes = (value: string): boolean => matchesAny(parsed, namesOfTool(agent, value));
  const sampleIsTaken = (trial?: Example): boolean => {
    const payload = simulator.payload(sampleOf(workspace, event, trial));
    return takes(simulator.matched?.(event, payload) ?? String(payload[matches]));
  };
  const onTool = matches === "tool_name";
  const trial = onTool || matches === "command" ? TRIALS.find(sampleIsTaken) : undefined;
  if (trial || sampleIsTaken()) return testLine(agent, event, trial);

  const spelled = matcher
    ?.split("|")[0]
    ?.replace(/\.[*+]/g, "example")
    .replace(/[\^$()\\]/g, "");
  const value = [...(onTool ? Object.keys(agent.tools) : values)].find(takes) ?? spelled;
  const field = toolField(simulator.payload(sampleOf(workspace, event))) ?? matches;
  return `echo ${shellWord(JSON.stringify({ [field]: value }))} | ${testLine(agent, event)} --payload -`;
}
