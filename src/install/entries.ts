import { bindingsOf } from "../agents/binding.ts";
import type { Entry } from "../agents/entries.ts";
import type { Launcher } from "../agents/launch.ts";
import type { Site } from "../agents/sites.ts";
import { type Options, withDefaults } from "../run/options.ts";
import type { Recipe } from "../run/recipe.ts";
import type { Handler } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { addressOf, plainCommand } from "./command-line.ts";
import { FRONT } from "./folder.ts";
import type { InstalledScript } from "./scripts.ts";

/** What a recipe's entries should be, and what else hookkit may have written there. */
export interface Wanted {
  entries: Entry[];
  /** What the recipe wanted before its options changed. */
  previous: Entry[];
  /** A value among these is hookkit's own, left from other options. Any other is the user's. */
  stock: Entry[];
}

export function entriesFor(
  workspace: Workspace,
  site: Site,
  recipe: Recipe,
  options: Options,
): Entry[] {
  const { agent, scope } = site;
  const failsClosed =
    recipe.guard && !options.failOpen && agent.entries.failClosedScopes.includes(scope);
  const folder = addressOf(workspace, site, site.folder);
  const launcher = options.launcher === "node" ? "node" : "sh";
  return bindingsOf(agent, recipe, options).map(({ event, matcher, timeout }) => ({
    recipe: recipe.name,
    event,
    matcher,
    commands: agent.launch.commands({ folder, recipe: recipe.name, event, launcher }),
    timeout,
    failsClosed,
  }));
}

export function wantedFor(
  workspace: Workspace,
  site: Site,
  recipe: Recipe,
  options: Options,
  earlier = options,
): Wanted {
  const under = (variant: Options): Entry[] => entriesFor(workspace, site, recipe, variant);
  // People also change switches by hand, and then run `update`.
  const flipped = Object.entries(earlier)
    .filter(([, value]) => typeof value === "boolean")
    .map(([key, value]) => ({ ...earlier, [key]: !value }));
  return {
    entries: under(options),
    previous: under(earlier),
    stock: [withDefaults(recipe.options), earlier, ...flipped].flatMap(under),
  };
}

/** The front passes calls by what hookkit's own scripts look for, so an edited one is not moved behind it. */
export function launcherFor(
  workspace: Workspace,
  site: Site,
  options: Options,
  handlers: Handler[],
  script: InstalledScript,
): Launcher {
  const startsNode = (handler: Handler): boolean =>
    plainCommand(workspace, site, handler)?.start.launcher === "node";
  const staysOnNode = script.state === "edited" && handlers.some(startsNode);
  return options.launcher === "node" || staysOnNode ? "node" : "sh";
}

export function startsFront(command: unknown): boolean {
  return String(command).includes(`/${FRONT}`);
}
