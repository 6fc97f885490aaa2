import type { Agent } from "../../agents/agent.ts";
import { DEFAULT_AGENT } from "../../agents/index.ts";
import { folderOf, SCOPES, siteOf } from "../../agents/sites.ts";
import { append } from "../../base/collections.ts";
import { Refusal } from "../../base/errors.ts";
import type { JsonObject } from "../../base/json.ts";
import { objectIn } from "../../base/json.ts";
import type { Config } from "../../run/config.ts";
import { flattened, readConfig, sectionFor } from "../../run/config.ts";
import { listsThatAddUp, OUTSIDE_SANDBOX } from "../../run/options.ts";
import type { Recipe } from "../../run/recipe.ts";
import type { RecipeRecord } from "../../run/team/record.ts";
import type { Scope } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { OptionEdit } from "../option-edits.ts";
import type { Overlap } from "../overlap.ts";
import type { PerAgent } from "../sections.ts";
import { editedSection, perAgent, withRecipes } from "../sections.ts";
import type { Snapshot } from "../snapshot.ts";

// What `add` and `remove` ask of a scope.

export interface Request {
  recipe: Recipe;
  edits: OptionEdit[];
  /** Without them, the agents that hookkit.json names. */
  agents?: Agent[] | undefined;
}

/** Switches recipes on, and sets their options. */
export function adding(snapshot: Snapshot, requests: Request[]): NonNullable<Order["edit"]> {
  const { workspace, scope } = snapshot;
  const project = scope === "local" ? readConfig(folderOf(workspace, "project")).config : undefined;
  return (config, { recipes, warnings }) => {
    const changes = new Map<string, PerAgent>();
    for (const { recipe, edits, agents } of requests) {
      const { name } = recipe;
      if (scope === "project" && edits.some(({ key, value }) => key in OUTSIDE_SANDBOX && value)) {
        throw new Refusal(
          "outsideSandbox is each person's own choice, so a project cannot set it. Add --scope local. Nothing was changed.",
        );
      }
      const sections = changes.get(name) ?? perAgent(config, name);
      const usual = sections.size > 0 ? [...sections.keys()] : config.agents;
      const names =
        agents?.map((agent) => agent.name) ?? (usual.length > 0 ? usual : [DEFAULT_AGENT.name]);
      for (const agent of names) {
        const replaceable = Object.entries(
          (project && sectionFor(project, name, agent)) ?? {},
        ).filter(([key]) => !listsThatAddUp(recipe).includes(key));
        const below = {
          ...Object.fromEntries(replaceable),
          ...flattened(config.inherited[name]?.section, agent),
        };
        const stored = sections.get(agent) ?? flattened(objectIn(config.json.recipes, name), agent);
        const edited = editedSection(recipe, stored, below, edits);
        sections.set(agent, edited.section);
        warnings.push(...edited.warnings);
      }
      changes.set(name, sections);
    }
    return withRecipes(config, changes, recipes);
  };
}

/** Switches recipes off, for these agents or for all. */
export function removing(
  names: string[],
  agents: Agent[] | undefined,
): Required<Pick<Order, "edit" | "dropsOld">> {
  const goes = (recipe: string, agent: string): boolean =>
    names.includes(recipe) && (agents?.some(({ name }) => name === agent) ?? true);
  return {
    dropsOld: (recipe, agent) => goes(recipe, agent.name),
    edit(config, { recipes }) {
      const changes = Object.keys(config.recipes)
        .filter((name) => names.includes(name))
        .map(
          (name) =>
            [
              name,
              new Map([...perAgent(config, name)].filter(([agent]) => !goes(name, agent))),
            ] as const,
        );
      return withRecipes(config, new Map(changes), recipes);
    },
  };
}

/** Each scope's requests. Refuses an agent that lacks the scope. */
export function byScope(
  workspace: Workspace,
  requests: Request[],
  chosen: Scope | undefined,
): Map<Scope, Request[]> {
  const scopes = new Map<Scope, Request[]>();
  for (const request of requests) {
    const scope = chosen ?? request.recipe.scope;
    for (const agent of request.agents ?? [DEFAULT_AGENT]) siteOf(workspace, agent, scope);
    append(scopes, scope, request);
  }
  return new Map([...scopes].sort(([a], [b]) => SCOPES.indexOf(a) - SCOPES.indexOf(b)));
}

/** What a command wants of a scope, beyond what is there. */
export interface Order {
  force: boolean;
  /** Changes hookkit.json, into which older installs have been migrated by then. */
  edit?(config: Config, context: EditContext): JsonObject;
  /** Files to write in the folder, or with no text to delete: the team's recipes, and presets. */
  files?: Map<string, string | undefined>;
  /** What has just been noted of the team's recipes. */
  noted?: Record<string, RecipeRecord>;
  /** The user's hooks that go, since recipes take their place. */
  replaces?: Overlap[];
  /** Whether the entry of an old script goes, though it was not migrated. */
  dropsOld?(recipe: string, agent: Agent): boolean;
  /** Only these agents' entries change, unless the scope is being migrated. */
  agents?: Agent[] | undefined;
  /** Installs of earlier formats are left as they are. */
  keepsOld?: boolean;
}

interface EditContext {
  recipes: Recipe[];
  warnings: string[];
  /** The file with its presets as they will be. */
  reread(json: JsonObject): Config;
}
