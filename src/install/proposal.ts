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
export interface ProjectState {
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
  /** The recipes that are not added where a hook that stays does their job. */
  leftToHooks: Recipe[];
}

const FOR_EVERY_PROJECT = [
  "protect-files",
  "protect-work",
  "protect-secrets",
  "block-commands",
  "git-context",
];

/** These guards deny things that a person sometimes wants, so a question saves a round trip. */
const ASKING = ["protect-files", "block-commands"];

export function describeTests({ testRules }: ProjectFacts): string {
  return testRules.map((rule) => rule.replace(/^(?:\.\/|\*\.\S+): /, "")).join(", ");
}

/** The hook of the user's that stays, and does this recipe's job in this agent. */
export function hookDoing(
  { name }: Recipe,
  agent: Agent,
  overlaps: Overlap[],
  replaced: Overlap[],
): Overlap | undefined {
  return overlaps.find(
    (overlap) =>
      overlap.agent === agent.name &&
      !replaced.includes(overlap) &&
      overlap.replacements.some(({ recipe }) => recipe === name),
  );
}

/** What `init` sets by itself, with the user's `--set` on top. A user's own test command takes the place of the rules. */
function editsFor(recipe: Recipe, own: OptionEdit[] = [], testRules: string[] = []): OptionEdit[] {
  const needsRules =
    recipe.name === "tests-on-stop" && !own.some(({ key }) => key === "command" || key === "run");
  return [
    ...(ASKING.includes(recipe.name)
      ? [{ key: "ask", operator: "=", value: "auto" } as const]
      : []),
    ...(needsRules && testRules.length > 0
      ? [{ key: "run", operator: "=", value: testRules } as const]
      : []),
    ...own,
  ];
}

export function fitOf({ name }: Recipe, facts: ProjectFacts, installed: Installed[]): Fit {
  const { formatters, testRules } = facts;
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
      return {
        isProposed: testRules.length > 0,
        note: describeTests(facts) || "no quick tests found",
      };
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
  { agents, recipes, replaced, edits, leftToHooks }: Choice,
  { facts, installed, overlaps }: ProjectState,
  chosen: Scope | undefined,
): Plan {
  const has = (agent: Agent, { name }: Recipe): boolean =>
    installed.some(({ site, recipe }) => site.agent === agent && recipe.name === name) ||
    replaced.some(
      (overlap) =>
        overlap.agent === agent.name && overlap.replacements.some(({ recipe }) => recipe === name),
    );
  const isLeft = (agent: Agent, recipe: Recipe): boolean =>
    leftToHooks.includes(recipe) && hookDoing(recipe, agent, overlaps, replaced) !== undefined;
  const missing = recipes.map((recipe) => ({
    recipe,
    // Options that a recipe has for other agents are the team's choice, and stay as they are.
    edits: installed.some((found) => found.recipe === recipe)
      ? (edits.get(recipe) ?? [])
      : editsFor(recipe, edits.get(recipe), facts.testRules),
    agents: agents.filter((agent) => !has(agent, recipe) && !isLeft(agent, recipe)),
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
      ...agents.flatMap((agent) => replacing(replaces, agent, edits)),
    ];
    if (requests.length === 0) return [];
    const snapshot = takeSnapshot(workspace, scope);
    return planScope(snapshot, { force: false, edit: adding(snapshot, requests), replaces });
  });
  return joinPlans(plans);
}

function replacing(all: Overlap[], agent: Agent, edits: Choice["edits"]): Request[] {
  const overlaps = all.filter((overlap) => overlap.agent === agent.name);
  const replacements = overlaps.flatMap((overlap) => overlap.replacements);
  return RECIPES.flatMap((recipe) => {
    const own = replacements.filter((better) => better.recipe === recipe.name);
    const pairs = own.find(({ set }) => set.length > 0)?.set ?? [];
    const kept = parseEdits(pairs, [recipe]).get(recipe) ?? [];
    return own.length > 0
      ? {
          recipe,
          edits: editsFor(recipe, [...kept, ...(edits.get(recipe) ?? [])]),
          agents: [agent],
        }
      : [];
  });
}
