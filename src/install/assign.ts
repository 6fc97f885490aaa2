import type { Agent } from "../agents/agent.ts";
import { bindingsOf } from "../agents/binding.ts";
import { SCOPES, type Site, siteOf, sitesOf } from "../agents/sites.ts";
import { Refusal } from "../base/refusal.ts";
import { withDefaults } from "../run/options.ts";
import type { Recipe } from "../run/recipe.ts";
import type { Scope } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { planExclude } from "./git-ignore.ts";
import type { Overlap } from "./overlap.ts";
import { joinPlans, type Plan } from "./plan.ts";
import { planAdd, type Request } from "./plan-add.ts";
import { takeSnapshot } from "./snapshot.ts";
import { recipesWithEntries, survey } from "./survey.ts";

// From what the user asked to add, to the requests at each site.

export interface Order {
  requests: Request[];
  agents: Agent[];
  /** Without one, each recipe goes to its usual scope. */
  scope: Scope | undefined;
  /** The user did not name the recipes, so one that an agent cannot run is no mistake. */
  mayBeSkipped: boolean;
  /** Agents that get the new options too, where they have the recipe already. */
  followers: Agent[];
}

export interface Assignment {
  site: Site;
  requests: Request[];
  /** The user's hooks that the recipes take the place of. */
  replaces?: Overlap[];
  notes: string[];
}

export function assign(workspace: Workspace, order: Order): Assignment[] {
  const byScope = SCOPES.flatMap((scope) => {
    const requests = order.requests.filter(({ recipe }) => (order.scope ?? recipe.scope) === scope);
    return requests.length > 0 ? { scope, requests } : [];
  });
  return [
    ...order.agents.flatMap((agent) =>
      byScope.map(({ scope, requests }) =>
        runnable(siteOf(workspace, agent, scope), requests, order.mayBeSkipped),
      ),
    ),
    ...byScope.flatMap(({ scope, requests }) =>
      following(workspace, order.followers, scope, requests),
    ),
  ];
}

export function planAssignments(workspace: Workspace, work: Assignment[], force: boolean): Plan {
  return joinPlans(
    work.flatMap(({ site, requests, replaces, notes }): Partial<Plan>[] => {
      if (requests.length === 0) return [{ warnings: notes }];
      const plan = planAdd(takeSnapshot(workspace, site), requests, force, replaces);
      return [planExclude(workspace, site, plan), plan, { warnings: notes }];
    }),
  );
}

function canRun(agent: Agent, recipe: Recipe): boolean {
  return bindingsOf(agent, recipe, withDefaults(recipe.options)).length > 0;
}

/** The requests that this site's agent has events for. */
export function runnable(site: Site, requests: Request[], mayBeSkipped: boolean): Assignment {
  const { agent } = site;
  const skipped = requests.filter(({ recipe }) => !canRun(agent, recipe));
  const why = `${agent.title} has no event for it`;
  const names = skipped.map(({ recipe }) => recipe.name);
  if (names[0] && !mayBeSkipped) {
    throw new Refusal(`${names[0]} cannot run: ${why}. Nothing was changed.`);
  }
  return {
    site,
    requests: requests.filter((request) => !skipped.includes(request)),
    notes: names.map((name) => `Skipped ${name}: ${why}.`),
  };
}

function following(
  workspace: Workspace,
  agents: Agent[],
  scope: Scope,
  requests: Request[],
): Assignment[] {
  const edited = requests.filter(({ edits }) => edits.length > 0);
  if (edited.length === 0) return [];
  const sites = sitesOf(workspace, agents).filter((site) => site.scope === scope);
  return survey(workspace, sites, false).map((snapshot) => {
    const present = recipesWithEntries(snapshot);
    return supported(
      snapshot.site,
      edited.filter(({ recipe }) => present.includes(recipe)),
    );
  });
}

/** The requests without the options that this agent cannot take. */
function supported(site: Site, requests: Request[]): Assignment {
  const { title, entries } = site.agent;
  const assignment: Assignment = { site, requests: [], notes: [] };
  for (const { recipe, edits } of requests) {
    const refused = edits.filter(
      ({ key, value }) => value === true && entries.unsupportedOptions(recipe)[key],
    );
    for (const { key } of refused) {
      const why = entries.unsupportedOptions(recipe)[key];
      assignment.notes.push(`Skipped ${key}=true for ${recipe.name} in ${title}: ${why}.`);
    }
    const rest = edits.filter((edit) => !refused.includes(edit));
    if (rest.length > 0) assignment.requests.push({ recipe, edits: rest });
  }
  return assignment;
}
