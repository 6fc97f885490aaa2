import { join } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { textIfAny } from "../../agents/payload.ts";
import { folderOf } from "../../agents/sites.ts";
import { pathMatcher } from "../../base/path-matcher.ts";
import { plainAddress } from "../../install/entries/command.ts";
import { ignoredByGit } from "../../install/git-ignore.ts";
import type { Installed } from "../../install/installed.ts";
import { isPlainOldEntry } from "../../install/migrate/old-install.ts";
import { describeOptions } from "../../install/option-values.ts";
import { readConfig } from "../../run/config.ts";
import { OFF_VARIABLE, switchesOff } from "../../run/process.ts";
import type { Recipe } from "../../run/recipe.ts";
import { settingsEnv } from "../../settings/invocation.ts";
import { matchesAny } from "../../settings/matcher.ts";
import { droppingFault, type Source } from "../../settings/source.ts";
import { switchedOffBy } from "../../settings/switches.ts";
import { eventOf, synonymsOf } from "../../settings/vocabulary.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import type { Finding } from "../finding.ts";
import type { Rule, Subject } from "../rule.ts";
import { atEntry } from "../rule.ts";
import { lackingEntry } from "./recipe-install.ts";
import { optionFindings } from "./recipe-options.ts";

const WEAKENING_FIELDS = ["if", "async", "asyncRewake", "env", "cwd"];

function whyNotWorking({ workspace, allSources }: Subject, found: Installed): string | undefined {
  const { recipe, site, script, worst, state, handlers } = found;
  const source = handlers[0]?.source;
  const file = worst.name === script.name ? "its script" : worst.name;
  if (state === "no entry") return `${shown(workspace, site.settings)} has no entry for it`;
  if (state === "edited") return `${file} was edited`;
  if (state === "conflicted") return `${file} has a merge conflict`;
  if (state === "script missing") return `${file} is missing`;
  if (!source || droppingFault(source)) return `${site.agent.title} drops the whole file`;
  // One person's local override does not switch the hooks back on for the team.
  const off = switchedOffBy(source, allSources) ?? switchedOffBy(source, [source]);
  if (off) return `${off.text} switches it off`;
  const isShared = ({ agent, origin }: Source): boolean =>
    agent === site.agent && origin === "project";
  if (switchesOff(settingsEnv(allSources.filter(isShared))[OFF_VARIABLE], recipe.name)) {
    return `${OFF_VARIABLE} in the shared settings switches it off`;
  }
  if (ignoredByGit(workspace, [site.settings]).length > 0) return "git ignores its settings file";
  if (optionFindings([found]).some(({ severity }) => severity === "error")) {
    return "hookkit.json is broken";
  }

  return whyUnreachable(workspace, found) ?? whyToothless(found);
}

function whyUnreachable(workspace: Workspace, found: Installed): string | undefined {
  const { site, handlers, config, recipe, stored } = found;
  const usable = handlers.filter(
    (handler) =>
      !handler.skippedFor &&
      !WEAKENING_FIELDS.some((key) => handler.fields[key]) &&
      site.agent.secondsFor(handler) >= 1 &&
      (config ? plainAddress(site.agent, handler) : isPlainOldEntry(handler)),
  );
  if (usable.length === 0) return "it has no plain, unconditional entry";
  // An earlier format had other entries, and a team may narrow a recipe, but not past its main tool.
  const [example] = recipe.examples?.deny ?? [];
  const tool = example && ("write" in example ? "edit" : "shell");
  for (const { event, names: [name] = ["Bash"] } of tool
    ? site.agent.bind({ moment: "before", tools: [tool], failuresToo: false, timeout: 0 })
    : []) {
    const takes = (matcher: unknown): boolean =>
      eventOf(site.agent, event)?.matches !== "tool_name" ||
      matchesAny(site.agent.readMatcher(textIfAny(matcher), event), [
        ...synonymsOf(site.agent, name ?? ""),
        ...(tool === "edit" ? ["Edit"] : []),
      ]);
    if (!usable.some((each) => each.event === event))
      return `it has no plain, unconditional ${event} entry`;
    if (
      !takes(stored.matcher) ||
      !usable.some((each) => each.event === event && takes(each.matcher))
    )
      return `its matcher does not take ${name}`;
  }
  const lacking = config && lackingEntry(workspace, found, usable);
  return lacking ? `it has no plain, unconditional ${lacking}` : undefined;
}

/** Options that leave a guard nothing to deny. */
function whyToothless({ recipe, options, config }: Installed): string | undefined {
  if (!config || !recipe.isGuard) return undefined;
  const takesAll = Object.entries(recipe.options).find(([key, { loosens, paths }]) => {
    const value = options[key];
    if (!loosens || !Array.isArray(value)) return false;
    const bases = { root: "/project", home: "/home", temp: "/temp" };
    const matches = pathMatcher(value, bases, { ignoreCase: false });
    return paths
      ? [".env", "src/a.ts", ".git/config"].every((path) => matches(`/project/${path}`, false))
      : value.some((item) => /^\*+(?: +#.*)?$/.test(item.trim()));
  });
  if (takesAll) return `"${takesAll[0]}" lets everything through`;
  const rules = recipe.rules?.(options).filter(({ from }) => from !== "allow");
  return rules?.length === 0 ? "its options leave it no rule" : undefined;
}

function absent({ workspace }: Subject, recipe: Recipe, agent: Agent): Finding {
  const file = join(workspace.project, agent.folder, agent.files.project ?? "");
  return {
    severity: "error",
    at: { file, text: "", offset: 0 },
    message: `${recipe.name} is required, and is not in the project's shared settings for ${agent.title}`,
    fix: `Run: hookkit add ${recipe.name} --scope project --agent ${agent.name}`,
  };
}

function present(subject: Subject, found: Installed): Finding[] {
  const { recipe, stored } = found;
  const at = atEntry(found);
  const why = whyNotWorking(subject, found);
  const loosening = Object.entries(stored).filter(
    ([key, value]) => recipe.options[key]?.loosens && value,
  );
  const options = describeOptions(Object.fromEntries(loosening)).join(", ");
  const reports: (Finding | "" | undefined)[] = [
    why && {
      severity: "error",
      at,
      message: `${recipe.name} is required, but ${why}`,
      fix: "Undo that. To reset a script or an entry, run: hookkit update --force",
    },
    options && {
      severity: "info",
      at,
      message: `${recipe.name} is loosened by ${options}`,
      fix: "Check that the team means this.",
    },
  ];
  return reports.filter((report) => typeof report === "object");
}

function checkRecipe(subject: Subject, recipe: Recipe): Finding[] {
  const { agents, allInstalled, required } = subject;
  const shared = allInstalled.filter(
    (found) => found.recipe.name === recipe.name && found.site.scope === "project",
  );
  const lacking = agents.filter((agent) => !shared.some(({ site }) => site.agent === agent));
  const named = readConfig(folderOf(subject.workspace, "project")).config?.agents ?? [];
  const inConfig = lacking.filter(({ name }) => named.includes(name));
  const owed = required.ofEveryAgent
    ? lacking
    : shared.length + inConfig.length === 0
      ? lacking.slice(0, 1)
      : inConfig;
  return [
    ...owed.map((agent) => absent(subject, recipe, agent)),
    ...shared.flatMap((found) => present(subject, found)),
  ];
}

export const requiredRecipe: Rule = {
  name: "required-recipe",
  summary: "A recipe that --require names is absent, or does not work",
  check: (subject) => subject.required.recipes.flatMap((recipe) => checkRecipe(subject, recipe)),
};
