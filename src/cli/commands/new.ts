import type { Agent } from "../../agents/agent.ts";
import { siteOf } from "../../agents/sites.ts";
import { UsageError } from "../../base/refusal.ts";
import { shellWord } from "../../base/text.ts";
import { mismatchOf } from "../../doctor/matchers.ts";
import { cautions } from "../../install/cautions.ts";
import { planExclude } from "../../install/git-ignore.ts";
import { joinPlans, type Plan } from "../../install/plan.ts";
import { languageOf, planNew, type Starter } from "../../install/plan-new.ts";
import { takeSnapshot } from "../../install/snapshot.ts";
import { transact } from "../../install/transact.ts";
import type { Trial } from "../../run/recipe.ts";
import { matchesAny } from "../../settings/matcher.ts";
import { eventOf, namesOfTool } from "../../settings/vocabulary.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { sampleOf, toolField } from "../../simulate/payload.ts";
import { agentsNamed, type Flags, requireEvent } from "../flags.ts";
import { doneLine, paint, print, safe } from "../output.ts";
import { report, testLine } from "../report.ts";

export interface NewFlags extends Flags {
  event: string;
  matcher?: string;
  lang?: Starter["language"];
}

export async function create(workspace: Workspace, name: string, flags: NewFlags): Promise<number> {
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
    joinPlans(
      sites.flatMap((site) => {
        const plan = planNew(takeSnapshot(workspace, site), { name, event, matcher, language });
        return [planExclude(workspace, site, plan), plan];
      }),
    );
  const plan = await transact(makePlan, flags.dryRun ?? false);
  plan.warnings.push(...(await cautions(workspace, sites, plan)));

  const tryLines = await Promise.all(agents.map((agent) => tryLine(workspace, agent, flags)));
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

const TRIALS: Trial[] = [{ bash: "echo hello" }, { write: "notes.txt" }, { read: "notes.txt" }];

/** A `hookkit test` line whose event reaches this matcher. */
async function tryLine(
  workspace: Workspace,
  agent: Agent,
  { event, matcher }: NewFlags,
): Promise<string> {
  const { matches = "", values = [] } = eventOf(agent, event) ?? {};
  const simulator = await agent.simulator();
  const parsed = agent.readMatcher(matcher, event);
  const takes = (value: string): boolean => matchesAny(parsed, namesOfTool(agent, value));
  const sampleIsTaken = (trial?: Trial): boolean => {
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
