import { join } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { bindingsOf } from "../../agents/binding.ts";
import { agentFlag } from "../../agents/index.ts";
import type { Site } from "../../agents/sites.ts";
import { plainCommand } from "../../install/command-line.ts";
import { ignoredByGit } from "../../install/git-ignore.ts";
import type { Installed } from "../../install/inspect.ts";
import { notLoaded } from "../../install/not-running.ts";
import { describeOptions } from "../../install/option-values.ts";
import type { Recipe } from "../../run/recipe.ts";
import { OFF_VARIABLE, switchesOff } from "../../run/switched-off.ts";
import { settingsEnv } from "../../settings/invocation.ts";
import { matchesAny } from "../../settings/matcher.ts";
import { droppingFault, type Handler, type Source } from "../../settings/source.ts";
import { switchedOffBy } from "../../settings/switches.ts";
import { synonymsOf } from "../../settings/vocabulary.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Finding } from "../finding.ts";
import type { Rule, Subject } from "../rule.ts";
import { atEntry } from "../rule.ts";
import { optionFindings } from "./recipe-options.ts";

// A team may narrow a matcher to the tools that it uses. These it cannot do without.
const OPTIONAL = ["PowerShell", "Monitor", "NotebookEdit"];
const WEAKENING_FIELDS = ["if", "async", "asyncRewake", "env", "cwd"];

function reaches({ source: { agent }, event, matcher }: Handler, name: string): boolean {
  return matchesAny(agent.readMatcher(matcher, event), synonymsOf(agent, name));
}

function whyNotWorking({ workspace, allSources }: Subject, found: Installed): string | undefined {
  const { recipe, site, script, state, handlers } = found;
  const source = handlers[0]?.source;
  const file = script.worst.name === recipe.name ? "its script" : script.worst.name;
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

  return whyUnreachable(workspace, found);
}

/** Whether a handler starts its recipe each time that its matcher fits, and waits for the answer. */
function isUnconditional(workspace: Workspace, site: Site, handler: Handler): boolean {
  const { skippedFor, fields, commandKey } = handler;
  return (
    !skippedFor &&
    !WEAKENING_FIELDS.some((key) => fields[key]) &&
    site.agent.secondsFor(handler) >= 1 &&
    plainCommand(workspace, site, handler)?.commands[commandKey] === fields[commandKey]
  );
}

function whyUnreachable(workspace: Workspace, found: Installed): string | undefined {
  const { recipe, site, options, handlers } = found;
  const plain = handlers.filter((handler) => isUnconditional(workspace, site, handler));
  for (const { event, matcher = "" } of bindingsOf(site.agent, recipe, options)) {
    const onEvent = plain.filter((handler) => handler.event === event);
    if (onEvent.length === 0) return `it has no plain, unconditional entry on ${event}`;
    const lost = matcher
      .match(/[\w-]+/g)
      ?.find((name) => !OPTIONAL.includes(name) && !onEvent.some((each) => reaches(each, name)));
    if (lost) return `its matcher does not take ${lost}`;
  }
  return undefined;
}

function absent({ workspace }: Subject, recipe: Recipe, agent: Agent): Finding {
  const file = join(workspace.project, agent.folder, agent.files.project ?? "");
  return {
    severity: "error",
    at: { file, text: "", offset: 0 },
    message: `${recipe.name} is required, and is not in the project's shared settings`,
    fix: `Run: hookkit add ${recipe.name} --scope project${agentFlag(agent)}`,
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
    (found) => found.recipe === recipe && found.site.scope === "project",
  );
  const lacking = agents.filter((agent) => !shared.some(({ site }) => site.agent === agent));
  const owed = required.ofEveryAgent ? lacking : shared.length === 0 ? lacking.slice(0, 1) : [];
  return [
    ...owed.map((agent) => absent(subject, recipe, agent)),
    ...shared.flatMap((found) => present(subject, found)),
  ];
}

/** Where doctor was started says nothing about the team's settings, so this never fails a run. */
function offHere({ workspace, allInstalled, allSources, required }: Subject): Finding[] {
  const wanted = allInstalled.filter(({ recipe }) => required.recipes.includes(recipe));
  return notLoaded(workspace, wanted, allSources).flatMap(({ installed: [first], problem, fix }) =>
    first ? { severity: "info", at: atEntry(first), message: problem, fix } : [],
  );
}

export const requiredRecipe: Rule = {
  name: "required-recipe",
  summary: "A recipe that --require names is absent, or does not work",
  check: (subject) => [
    ...subject.required.recipes.flatMap((recipe) => checkRecipe(subject, recipe)),
    ...offHere(subject),
  ],
};
