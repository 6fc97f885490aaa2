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
import type { Trial } from "../../runtime/recipe.ts";
import { matchesAny } from "../../settings/matcher.ts";
import { eventOf, namesOfTool } from "../../settings/vocabulary.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { agentsNamed, type Flags, requireEvent } from "../flags.ts";
import { paint, print, safe, wrap } from "../output.ts";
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

  const scripts = plan.files.filter(({ role }) => role === "script");
  await report(workspace, plan, flags, () => {
    sites.forEach((site, index) => {
      const [script, settings] = [scripts[index]?.path ?? "", site.settings].map((path) =>
        safe(shown(workspace, path)),
      );
      const line = `${flags.dryRun ? "Would create" : "Created"} ${script}, run on ${event} by ${settings}`;
      print(`${paint.green("✓")} ${wrap(line, 2)}`);
      if (flags.dryRun) return;
      print("  It does nothing until you fill in the place marked YOUR RULE.");
      print(`  Try it: ${paint.cyan(safe(tryLine(site.agent, event, matcher)))}`);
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

/** A `hookkit test` line whose event reaches this matcher. */
function tryLine(agent: Agent, event: string, matcher: string | undefined): string {
  const { matches = "", values = [] } = eventOf(agent, event) ?? {};
  const parsed = agent.readMatcher(matcher, event);
  const takes = (value: string): boolean => matchesAny(parsed, namesOfTool(agent, value));
  const onTool = matches === "tool_name";
  const trial: Trial | undefined = takes("Bash")
    ? { bash: "echo hello" }
    : takes("Write") || takes("apply_patch")
      ? { write: "notes.txt" }
      : undefined;
  if (onTool && trial) return testLine(agent, event, trial);
  if (!onTool && (parsed.kind === "all" || takes(values[0] ?? "test"))) {
    return testLine(agent, event);
  }

  const spelt = matcher
    ?.split("|")[0]
    ?.replace(/\.[*+]/g, "example")
    .replace(/[\^$()\\]/g, "");
  const value = [...(onTool ? Object.keys(agent.tools) : values)].find(takes) ?? spelt;
  return `echo ${shellWord(JSON.stringify({ [matches]: value }))} | ${testLine(agent, event)} --payload -`;
}
