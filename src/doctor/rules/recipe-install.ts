import { join } from "node:path";
import { sitesOf } from "../../agents/sites.ts";
import { firstOfEach } from "../../base/collections.ts";
import { attempt } from "../../base/errors.ts";
import { kindOf, upward } from "../../base/files.ts";
import { isExecutable } from "../../base/programs.ts";
import { readExactly } from "../../base/read-file.ts";
import { VERSION } from "../../base/version.ts";
import { entriesIn } from "../../install/entries/command.ts";
import { tuningOf } from "../../install/entries/reconcile.ts";
import { covers, wantedEntries } from "../../install/entries/wanted.ts";
import { CORE_FILES, textOf } from "../../install/folder.ts";
import { ignoredByGit } from "../../install/git-ignore.ts";
import type { Installed } from "../../install/installed.ts";
import { gapOf, notLoaded, paused } from "../../install/not-running.ts";
import { stopsScripts } from "../../install/plan/support-files.ts";
import { isTeams } from "../../install/snapshot.ts";
import { CONFIG_FILE } from "../../run/config.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import type { Finding } from "../finding.ts";
import { atField } from "../finding.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

// The rules about hookkit's own install.

/** The nearest package.json decides how Node reads a built file. */
function startsWrongly({ folder }: Installed): boolean {
  const texts = upward(folder.path).map((at) =>
    attempt(() => readExactly(join(at, "package.json"))),
  );
  const nearest = texts.find((text) => text !== undefined);
  return nearest !== undefined && stopsScripts(nearest);
}

function problemWith(workspace: Workspace, found: Installed): Omit<Finding, "at"> | undefined {
  const { recipe, worst, state, site, folder, config } = found;
  const name = shown(workspace, worst.path);
  const cannotRun = (why: string): Omit<Finding, "at"> => ({
    severity: "error",
    message: `${recipe.name} cannot run: ${why}`,
    cause: why,
    fix: "Run: hookkit update",
    repair: { kind: "reinstall", scope: site.scope },
  });
  if (state === "script missing") {
    return cannotRun(
      worst.state === state
        ? `${name} is missing`
        : "its entry names another folder, as after a move",
    );
  }
  if (state === "conflicted") return cannotRun(`${name} has a merge conflict`);
  if (config && textOf(folder, "run")?.includes("\r\n"))
    return cannotRun("sh cannot read the CRLF line ends of run");
  if (startsWrongly(found))
    return cannotRun(`${shown(workspace, join(folder.path, "package.json"))} must hold {}`);
  const startsRun = found.handlers.some(({ fields }) =>
    /^\S+\/run \w+$/.test(String(fields.command)),
  );
  if (startsRun && !isExecutable(join(folder.path, "run")))
    return cannotRun("run is not executable");
  if (state !== "edited") return undefined;
  return {
    severity: "warning",
    message: `${name} was edited`,
    fix: "To restore it, run: hookkit update --force",
  };
}

export const recipeScript: Rule = {
  name: "recipe-script",
  summary: "A recipe's script, or a file that it needs, is missing or edited",
  check: ({ workspace, installed, agents, allSources, covers }) => [
    ...installed.flatMap((found) => {
      const problem = problemWith(workspace, found);
      return problem ? { ...problem, at: atEntry(found) } : [];
    }),
    // With the whole folder gone, only the entries are left to tell.
    ...sitesOf(workspace, agents).flatMap((site): Finding | [] => {
      const [entry] = entriesIn(
        allSources.find(({ file }) => file === site.settings),
        site,
      );
      if (
        !entry ||
        !covers(site.scope) ||
        kindOf(join(site.folder, "run")) ||
        installed.some((found) => found.site.settings === site.settings && found.config)
      )
        return [];
      const message = `hookkit cannot run: ${shown(workspace, site.folder)} is missing`;
      return {
        severity: "error",
        at: atField(entry, entry.commandKey),
        message,
        fix: "Restore it with git, or run: hookkit remove --all",
      };
    }),
  ],
};

export const recipeChanged: Rule = {
  name: "recipe-changed",
  summary: "A team's recipe has changed since hookkit noted what it needs",
  check: ({ workspace, installed }) =>
    installed.flatMap(({ recipe, script: { path } }) => {
      if (!isTeams(recipe) || recipe.isNoted) return [];
      const message = `${shown(workspace, path)} has changed since the last update, so the entries may not suit it`;
      return {
        severity: "warning",
        at: { file: path, text: "", offset: 0 },
        message,
        fix: "Read it, then run: hookkit update",
      };
    }),
};

export const recipeNoEntry: Rule = {
  name: "recipe-no-entry",
  summary: "A recipe is switched on, and no entry starts it",
  check: ({ workspace, installed, allSources }) =>
    installed.flatMap((found): Finding | [] => {
      const { site, recipe, state, config } = found;
      // Then its entries cannot be seen, and the file itself is the finding.
      const isBroken = allSources.some(
        ({ file, root, faults }) => file === site.settings && !root && faults.length > 0,
      );
      const missing =
        config && !isBroken && (state === "no entry" ? "entry" : lackingEntry(workspace, found));
      if (!missing) return [];
      const file = shown(workspace, site.settings);
      return {
        severity: "warning",
        at: atEntry(found),
        message: `${file} has no ${missing}, so ${recipe.name} does not run${missing === "entry" ? "" : " there"}`,
        cause: `${file} ${missing}`,
        fix: "Run: hookkit update",
        repair: { kind: "reinstall", scope: site.scope },
      };
    }),
};

/** What a recipe needs of the entries, and does not get. */
export function lackingEntry(
  workspace: Workspace,
  found: Installed,
  usable = found.handlers,
): string | undefined {
  const { agent } = found.site;
  for (const entry of wantedEntries(workspace, found.site, [found])) {
    const onEvent = usable.filter(({ event }) => event === entry.event);
    if (onEvent.length === 0) return `${entry.event} entry`;
    if (onEvent.some((handler) => covers(agent, handler, entry))) continue;
    const lost = entry.names?.find(
      (name) =>
        !onEvent.some((handler) =>
          covers(agent, handler, { ...entry, names: [name], patterns: [] }),
        ),
    );
    return `${entry.event} entry that matches ${lost ?? "every tool"}`;
  }
  return undefined;
}

export const recipeEntry: Rule = {
  name: "recipe-entry",
  summary: "hookkit's entry differs from what it would write",
  check: ({ installed }) =>
    installed.flatMap(({ site, handlers, config }) =>
      (config ? handlers : []).flatMap((handler) => {
        const tuned = tuningOf(site.agent, handler).join(", ");
        if (!tuned) return [];
        const message = `hookkit's ${handler.event} entry is not as hookkit would write it (${tuned})`;
        return {
          severity: "info",
          at: atField(handler, handler.commandKey),
          message,
          fix: "Keep it, or reset it: hookkit update --force",
        };
      }),
    ),
};

export const recipeOutdated: Rule = {
  name: "recipe-outdated",
  summary: "A recipe's script is from another version of hookkit",
  check: ({ installed }) =>
    installed
      .filter(({ state }) => state === "outdated" || state === "newer")
      .map((found) => ({
        severity: "info",
        at: atEntry(found),
        message: `${found.recipe.name} is from another build of hookkit (${found.worst.version ?? found.script.version}; this is ${VERSION})`,
        cause: `${found.folder.path} ${found.state}`,
        fix: found.state === "newer" ? "Use a newer hookkit." : "Run: hookkit update",
        // Only `update` says what a migration means for open sessions.
        repair:
          found.state === "newer" || !found.config
            ? undefined
            : { kind: "reinstall", scope: found.site.scope },
      })),
};

export const recipeNotReady: Rule = {
  name: "recipe-not-ready",
  summary: "A recipe lacks the tool or the command that it needs",
  async check({ workspace, installed }) {
    // One in the user scope serves many projects, and need not suit each.
    const here = installed.filter(({ site }) => site.scope !== "user");
    const reports = firstOfEach(here, ({ recipe, options }) =>
      JSON.stringify([recipe.name, options]),
    ).map(async (found): Promise<Finding[]> => {
      const obstacle = await found.recipe.obstacle?.(workspace.project, found.options);
      // CI often runs doctor without installing the project's dependencies.
      if (!obstacle || obstacle.passing) return [];
      const message = `${found.recipe.name} does nothing: ${obstacle.problem}`;
      return [{ severity: "warning", at: atEntry(found), message, fix: obstacle.fix }];
    });
    return (await Promise.all(reports)).flat();
  },
};

export const recipeNotShared: Rule = {
  name: "recipe-not-shared",
  summary: "git ignores a script that the shared settings need",
  check({ workspace, installed }) {
    const shared = installed.filter(({ site }) => site.scope === "project");
    const filesOf = ({ script, folder, config }: Installed): string[] => [
      script.path,
      ...["package.json", ...(config ? [CONFIG_FILE, ...CORE_FILES] : [])].map((name) =>
        join(folder.path, name),
      ),
    ];
    const ignored = ignoredByGit(workspace, [
      ...new Set(shared.flatMap((found) => [found.site.settings, ...filesOf(found)])),
    ]);
    return shared.flatMap((found) => {
      const path = filesOf(found).find((file) => ignored.includes(file));
      if (!path) return [];
      const cost = ignored.includes(found.site.settings)
        ? "teammates do not get"
        : "teammates get the entry without";
      return {
        severity: "warning",
        at: atEntry(found),
        message: `git ignores ${shown(workspace, path)}, so ${cost} it`,
        cause: cost,
        fix: "Change .gitignore, or use git add -f. To keep it to yourself, use the local scope.",
      };
    });
  },
};

export const recipePaused: Rule = {
  name: "recipe-paused",
  summary: "You have paused a recipe here",
  // A pause is personal and ends by itself, so it never fails a run.
  check: ({ workspace, installed }) =>
    paused(workspace, installed).flatMap(({ installed: [first], problem, fix }) =>
      first ? { severity: "info", at: atEntry(first), message: problem, fix } : [],
    ),
};

export const recipeNotLoaded: Rule = {
  name: "recipe-not-loaded",
  summary: "An agent that is started in this folder would not run the project's recipes",
  // Where doctor was started says nothing about the team's settings, so this never fails a run.
  check: ({ workspace, installed, allSources }) =>
    notLoaded(workspace, installed, allSources).flatMap(({ installed: [first], problem, fix }) =>
      first ? { severity: "info", at: atEntry(first), message: problem, fix } : [],
    ),
};

export const recipeTwice: Rule = {
  name: "recipe-twice",
  summary: "A recipe runs twice, since one of its installs is of an older format",
  check: ({ workspace, installed }) =>
    installed.flatMap((found, index) => {
      const { recipe, site } = found;
      const twin = installed
        .slice(0, index)
        .find(
          (other) =>
            other.recipe === recipe &&
            other.site.agent === site.agent &&
            !(other.config && found.config),
        );
      if (!twin || gapOf(workspace, twin) || gapOf(workspace, found)) return [];
      return {
        // For a guard that only costs time.
        severity:
          recipe.isGuard && site.scope === "local" && twin.site.scope === "project"
            ? "info"
            : "warning",
        at: atEntry(found),
        message: `${recipe.name} is also active from the ${twin.site.scope} scope, so it runs twice`,
        fix: "Run: hookkit update",
      };
    }),
};
