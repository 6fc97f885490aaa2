import { RECIPES } from "../../recipes/index.ts";
import type { Agent } from "../agents/agent.ts";
import { SCOPES } from "../agents/sites.ts";
import type { Recipe } from "../run/recipe.ts";
import type { Scope } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { Installed } from "./installed.ts";
import type { OptionEdit } from "./option-edits.ts";
import { parseEdits } from "./option-edits.ts";
import type { Overlap } from "./overlap.ts";
import type { Request } from "./plan/orders.ts";
import { adding, byScope } from "./plan/orders.ts";
import type { Plan } from "./plan/plan.ts";
import { joinPlans } from "./plan/plan.ts";
import { planScope } from "./plan/scope.ts";
import type { ProjectFacts } from "./project-facts.ts";
import { takeSnapshot } from "./snapshot.ts";

// What `init` proposes, and the work that the user's choice comes to.

/** How a recipe suits a project. */
export interface Fit {
  isProposed: boolean;
  /** What it would work with here, or why it would have nothing to do. */
  note?: string | undefined;
}

/** All that `init` has found. */
export interface Situation {
  facts: ProjectFacts;
  installed: Installed[];
  overlaps: Overlap[];
}

export interface Choice {
  agents: Agent[];
  recipes: Recipe[];
  edits: Map<Recipe, OptionEdit[]>;
  /** The user's hooks that recipes are to replace. */
  replaced: Overlap[];
}

const FOR_EVERY_PROJECT = [
  "protect-files",
  "protect-work",
  "protect-secrets",
  "block-commands",
  "git-context",
];

export function fitOf({ name }: Recipe, facts: ProjectFacts, installed: Installed[]): Fit {
  const { formatters, testCommand } = facts;
  const others = formatters.filter((formatter) => formatter !== "Prettier");
  switch (name) {
    case "format": {
      const hasPrettier = installed.some(({ recipe }) => recipe.name === "prettier");
      const isProposed = (hasPrettier ? others : formatters).length > 0;
      return { isProposed, note: formatters.join(", ") || "no formatter found" };
    }
    case "prettier":
      return {
        isProposed: false,
        note: others.length < formatters.length ? undefined : "not used here",
      };
    case "tests-on-stop":
      return { isProposed: testCommand !== undefined, note: testCommand ?? "no tests found" };
    default:
      return { isProposed: FOR_EVERY_PROJECT.includes(name) };
  }
}

/**
 * The plan for a choice. A recipe that replaces a hook goes where that hook was, so that the same
 * people have it. Any other goes to the agents that do not have it yet.
 */
export function planChoice(
  workspace: Workspace,
  { agents, recipes, replaced, edits }: Choice,
  installed: Installed[],
  chosen: Scope | undefined,
): Plan {
  const has = (agent: Agent, { name }: Recipe): boolean =>
    installed.some(({ site, recipe }) => site.agent === agent && recipe.name === name) ||
    replaced.some(
      (overlap) =>
        overlap.agent === agent.name && overlap.betters.some(({ recipe }) => recipe === name),
    );
  const missing = recipes.map((recipe) => ({
    recipe,
    edits: edits.get(recipe) ?? [],
    agents: agents.filter((agent) => !has(agent, recipe)),
  }));
  const wanted = byScope(
    workspace,
    missing.filter((request) => request.agents.length > 0),
    chosen,
  );
  const plans = SCOPES.flatMap((scope) => {
    const replaces = replaced.filter((overlap) => overlap.scope === scope);
    const requests = [
      ...(wanted.get(scope) ?? []),
      ...agents.flatMap((agent) => replacing(replaces, agent)),
    ];
    if (requests.length === 0) return [];
    const snapshot = takeSnapshot(workspace, scope);
    return planScope(snapshot, { force: false, edit: adding(snapshot, requests), replaces });
  });
  return joinPlans(plans);
}

function replacing(all: Overlap[], agent: Agent): Request[] {
  const overlaps = all.filter((overlap) => overlap.agent === agent.name);
  const betters = overlaps.flatMap((overlap) => overlap.betters);
  return RECIPES.flatMap((recipe) => {
    const own = betters.filter((better) => better.recipe === recipe.name);
    const pairs = own.find(({ set }) => set.length > 0)?.set ?? [];
    return own.length > 0
      ? { recipe, edits: parseEdits(pairs, [recipe]).get(recipe) ?? [], agents: [agent] }
      : [];
  });
}
