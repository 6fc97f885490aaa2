import { join } from "node:path";
import { RECIPES } from "../../../recipes/index.ts";
import type { Agent } from "../../agents/agent.ts";
import type { Tool } from "../../agents/events.ts";
import type { Site } from "../../agents/sites.ts";
import { sourceAt } from "../../agents/sources.ts";
import { isInside, kindOf } from "../../base/files.ts";
import { stringsIn } from "../../base/json.ts";
import { realPath } from "../../base/real-path.ts";
import type { Config } from "../../run/config.ts";
import { CONFIG_FILE, configOf } from "../../run/config.ts";
import type { Recipe } from "../../run/recipe.ts";
import { joinSides } from "../../settings/documents/merge.ts";
import type { Handler } from "../../settings/source.ts";
import { eventOf, toolNames } from "../../settings/vocabulary.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import { refuseAt } from "../entries/settings-file.ts";
import { bindingsOf } from "../entries/wanted.ts";
import type { FolderFile } from "../folder.ts";
import { textOf } from "../folder.ts";
import type { Plan } from "../plan/plan.ts";
import { fileChange } from "../plan/plan.ts";
import type { PerAgent } from "../sections.ts";
import { perAgent, withRecipes } from "../sections.ts";
import type { Snapshot } from "../snapshot.ts";
import type { OldInstall, OldRecipe } from "./old-install.ts";
import { isPlainOldEntry, oldFile, oldFolderOf, readOldInstall } from "./old-install.ts";

// Brings the installs of formats 1 and 2 in one scope into hookkit.json.

export interface Migration {
  /** With the old recipes in it. */
  config: Config;
  installs: OldInstall[];
  /** The recipes whose entries and scripts go. */
  moved: Set<OldRecipe>;
  warnings: string[];
}

/** What the old folder held beside its scripts. */
const SUPPORT = [
  CONFIG_FILE,
  "package.json",
  ".format",
  ".gitattributes",
  ".gitignore",
  ".ignore",
  ".keep/.gitignore",
];
/** The fields of an entry whose effect format 3 can keep, or that have none. */
const KEPT_FIELDS =
  /^(?:type|name|command(?:Windows)?|powershell|matcher|timeout(?:Sec)?|onFailure|loop_limit|statusMessage|description)$/;

export function migrate(snapshot: Snapshot, start: Config, force: boolean): Migration {
  const { workspace, sites, mentioning, settingsOf } = snapshot;
  const installs = sites
    .filter((site) => mentioning.includes(site) || kindOf(oldFolderOf(site)))
    .map((site) => readOldInstall(site, sourceAt(site, settingsOf(site).document)));
  const changes = new Map<string, PerAgent>();
  const moved = new Set<OldRecipe>();
  const warnings: string[] = [];
  for (const { site, folder, options, recipes } of installs) {
    if (options.error && recipes.length > 0 && !force) {
      refuseAt(
        workspace,
        join(folder.path, CONFIG_FILE),
        options.text,
        options.error.offset,
        options.error.message,
      );
    }
    for (const old of recipes) {
      const recipe = RECIPES.find(({ name }) => name === old.name);
      const obstacle = recipe
        ? !force && obstacleTo(workspace, site, old, recipe)
        : "this version has no such recipe";
      if (obstacle || !recipe) {
        const hint = recipe ? " --force replaces it with this version's." : "";
        warnings.push(
          `Left ${shown(workspace, old.script.path)} with its entry: ${obstacle}.${hint}`,
        );
        continue;
      }
      const sections = changes.get(old.name) ?? perAgent(start, old.name);
      const matcher = tunedMatcher(site.agent, old, recipe);
      const section = { ...old.stored, ...(matcher !== undefined && { matcher }) };
      changes.set(
        old.name,
        sections.set(site.agent.name, joinSides(sections.get(site.agent.name) ?? {}, section)),
      );
      moved.add(old);
    }
  }
  if (moved.size === 0) return { config: start, installs, moved, warnings };
  warnings.unshift(
    `Moved the ${snapshot.scope} scope's hooks to ${shown(workspace, snapshot.folder.path)}/. Restart open sessions: they still run the old entries.`,
  );
  const config = configOf(withRecipes(start, changes, RECIPES), (name) =>
    textOf(snapshot.folder, name),
  );
  return { config, installs, moved, warnings };
}

/** What one entry for all recipes could not keep. */
function obstacleTo(
  workspace: Workspace,
  { agent }: Site,
  old: OldRecipe,
  recipe: Recipe,
): string | undefined {
  const { worst, script, handlers, stored } = old;
  if (worst.state === "edited")
    return `${worst.name === script.name ? "it" : shown(workspace, worst.path)} was edited`;
  if (!handlers.every(isPlainOldEntry)) return "you changed its command";
  const field = handlers
    .flatMap(({ fields }) => Object.keys(fields))
    .find((key) => !KEPT_FIELDS.test(key));
  if (field) return `you gave its entry "${field}"`;
  // People changed switches by hand, so an entry may be left from the other setting.
  const switched = Object.fromEntries(
    Object.entries(recipe.options).map(([key, { type }]) => [key, type === "boolean" || undefined]),
  );
  const events = [stored, {}, switched]
    .flatMap((each) => bindingsOf(agent, { recipe, stored: each }))
    .map(({ event }) => event);
  const stray = handlers.find(
    ({ event, matcher }) =>
      !events.includes(event) || (matcher && eventOf(agent, event)?.matches === "command"),
  );
  return stray && `you changed its ${stray.event} entry`;
}

/** The tools on which each guard's entry stood. Guards see more of them now. */
const OLD_TOOLS: Record<string, Tool[][]> = {
  "protect-files": [["edit", "shell"]],
  "protect-secrets": [["shell", "read", "search"]],
  format: [["edit"], ["edit", "shell"]],
  prettier: [["edit"], ["edit", "shell"]],
};
/** Only some entries of earlier formats named these tools. */
const OPTIONAL_TOOLS = /^(?:NotebookEdit|Monitor|request_user_input|elicitation_dialog)$/;

/** The matcher that the user gave a recipe's entries, if it is not one that hookkit wrote. */
function tunedMatcher(
  agent: Agent,
  { name, handlers, stored }: OldRecipe,
  recipe: Recipe,
): string | undefined {
  const isOnTools = ({ event }: Handler): boolean =>
    /-tool$/.test(eventOf(agent, event)?.role ?? "");
  const takesMatcher = ({ event }: Handler): boolean =>
    /^(?:tool_name|source|notification_type)$/.test(eventOf(agent, event)?.matches ?? "");
  const seesTools = handlers.some(isOnTools) && name !== "track-sessions";
  const relevant = handlers.filter(
    (handler) => takesMatcher(handler) && isOnTools(handler) === seesTools,
  );
  const key = (names: readonly string[]): string =>
    [...names]
      .filter((each) => !OPTIONAL_TOOLS.test(each))
      .sort()
      .join();
  const isStock = (handler: Handler): boolean => {
    const own = key(handler.matcher?.replace(/^\^\((.*)\)\$$/, "$1").split("|") ?? []);
    const moment = eventOf(agent, handler.event)?.role === "before-tool" ? "before" : "after";
    const bindings = seesTools
      ? (OLD_TOOLS[name] ?? [["shell"]]).flatMap((tools) =>
          agent
            .bind({ moment, tools, failuresToo: true, timeout: 0 })
            .map((binding) => ({ ...binding, names: binding.names ?? namesOf(agent, tools) })),
        )
      : bindingsOf(agent, { recipe, stored });
    return bindings.some(
      ({ event, names = [] }) =>
        event === handler.event && (key(names) === own || (own === "" && /failure/i.test(event))),
    );
  };
  if (relevant.every(isStock)) return undefined;
  const matchers = [...new Set(relevant.map(({ matcher }) => matcher || "*"))];
  return matchers.includes("*") ? "*" : matchers.join("|");
}

/** For an agent whose entries around a tool have no matcher any more. */
function namesOf(agent: Agent, tools: Tool[]): string[] {
  const usual = { shell: ["Bash"], edit: ["Edit", "Write"], read: [], search: [], other: [] };
  return tools.flatMap((tool) => usual[tool]).filter((name) => toolNames(agent).includes(name));
}

/** The longest timeout that the user gave an old entry on this event, in seconds. */
export function oldTimeout({ installs, moved }: Migration, site: Site, event: string): number {
  const recipes = installs
    .filter((install) => install.site === site)
    .flatMap((install) => install.recipes);
  const handlers = recipes.filter((old) => moved.has(old)).flatMap((old) => old.handlers);
  const timed = handlers.filter(
    ({ fields, event: own }) => own === event && (fields.timeout ?? fields.timeoutSec),
  );
  return Math.max(0, ...timed.map((handler) => site.agent.secondsFor(handler)));
}

/** Deletes what hookkit wrote in an old folder, but for what an entry that stays may need. */
export function planOldFiles(
  { workspace }: Snapshot,
  { site, folder, undo }: OldInstall,
  staying: string[],
  force: boolean,
): Partial<Plan> {
  // Behind a link, the files may be another scope's or another project's.
  const isOwn = isInside(
    realPath(folder.path),
    site.scope === "user" ? realPath(site.base) : workspace.project,
  );
  const files = [...(isOwn ? folder.files.keys() : [])]
    .filter((name) => !SUPPORT.includes(name))
    .map((name) => oldFile(folder, name));
  const isScript = ({ name }: FolderFile): boolean =>
    RECIPES.some((recipe) => recipe.name === name);
  const mayGo = ({ name, state }: FolderFile): boolean =>
    !staying.includes(name) && (state !== "edited" || force);
  const scripts = files.filter((file) => isScript(file) && mayGo(file));
  const isNeeded =
    staying.length > 0 ||
    files.some((file) => !file.name.includes("/") && file.version && !scripts.includes(file));
  const lib = isNeeded ? [] : files.filter((file) => file.name.startsWith("lib/") && mayGo(file));
  const support = isNeeded || !isOwn ? [] : SUPPORT.filter((name) => folder.files.has(name));
  const names = [...[...scripts, ...lib].map(({ name }) => name), ...support];
  const above = ["hooks", "."]
    .filter((name) => !stringsIn(undo.emptyFolders).includes(name))
    .map((name) => join(site.base, name));
  return {
    files: names.map((name) => fileChange(folder, name, undefined)),
    prune:
      names.length > 0
        ? [...["lib/vendor", "lib", ".keep", "."].map((name) => join(folder.path, name)), ...above]
        : [],
  };
}
