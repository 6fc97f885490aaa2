import { RECIPES } from "../../recipes/index.ts";
import type { Agent } from "../agents/agent.ts";
import { SCOPES, siteOf } from "../agents/sites.ts";
import type { Recipe, Scope } from "../run/recipe.ts";
import type { Workspace } from "../settings/workspace.ts";
import { type Assignment, runnable } from "./assign.ts";
import type { Installed } from "./inspect.ts";
import { parseEdits } from "./option-edits.ts";
import type { Overlap } from "./overlap.ts";
import type { Request } from "./plan-add.ts";
import type { ProjectFacts } from "./project-facts.ts";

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
 * The work at each site. A recipe that replaces a hook goes where that hook was, so that the same
 * people have it. Any other goes to the agents that do not have it yet.
 */
export function assignChoice(
  workspace: Workspace,
  { agents, recipes, replaced }: Choice,
  installed: Installed[],
  scope: Scope | undefined,
): Assignment[] {
  return agents.flatMap((agent) => {
    const overlaps = replaced.filter((overlap) => overlap.agent === agent.name);
    const present = [
      ...installed.filter(({ site }) => site.agent === agent).map(({ recipe }) => recipe.name),
      ...overlaps.flatMap(({ betters }) => betters.map(({ recipe }) => recipe)),
    ];
    const missing = recipes.filter(({ name }) => !present.includes(name));
    return SCOPES.flatMap((each) => {
      const replaces = overlaps.filter((overlap) => overlap.scope === each);
      const here = missing.filter((recipe) => (scope ?? recipe.scope) === each);
      const requests = [...here.map((recipe) => ({ recipe, edits: [] })), ...replacing(replaces)];
      if (requests.length === 0) return [];
      return { ...runnable(siteOf(workspace, agent, each), requests, true), replaces };
    });
  });
}

function replacing(overlaps: Overlap[]): Request[] {
  const betters = overlaps.flatMap((overlap) => overlap.betters);
  return RECIPES.flatMap((recipe) => {
    const own = betters.filter((better) => better.recipe === recipe.name);
    const pairs = own.find(({ set }) => set.length > 0)?.set ?? [];
    return own.length > 0 ? { recipe, edits: parseEdits(pairs, [recipe]).get(recipe) ?? [] } : [];
  });
}
