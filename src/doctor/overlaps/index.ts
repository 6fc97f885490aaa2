import { sitesOf } from "../../agents/sites.ts";
import { shellWord } from "../../base/text.ts";
import type { Overlap } from "../../install/overlap.ts";
import { specOf } from "../../settings/source.ts";
import { shownAt } from "../../settings/workspace.ts";
import { commandsIn } from "../code/shell-input.ts";
import type { Hook } from "../hook.ts";
import type { Subject } from "../rule.ts";
import { formattersIn, JOBS, type Job } from "./jobs.ts";
import { isRecognised } from "./recognise.ts";

// A guide's hook is a few lines. One that is far longer is somebody's own tool.
const MAX_TEXT = 6000;

/** The hooks in the settings that hookkit edits whose job a recipe does better. */
export function overlapsIn({ workspace, agents, hooks }: Subject): Overlap[] {
  const sites = sitesOf(workspace, agents);
  return hooks.flatMap((hook): Overlap[] => {
    const { source, event, matcher, node, fields } = hook.handler;
    const site = sites.find(({ settings }) => settings === source.file);
    const codes = hook.scripts.flatMap(({ parts }) => parts.map(({ code }) => code));
    const text = codes.map((code) => code.text).join("\n");
    if (!site || hook.recipe || text.length > MAX_TEXT) return [];
    const jobs = JOBS.filter((job) => does(hook, text, job));
    if (jobs.length === 0) return [];

    const { role } = specOf(hook.handler);
    const commands = codes
      .flatMap(commandsIn)
      .map(({ command }) => command?.words.map(shellWord).join(" ") ?? "");
    const replacements = jobs.map(({ recipe, alike = [], why, options }) => ({
      recipe,
      alike,
      why,
      set: options?.(role, commands, text) ?? [],
      formatters: recipe === "format" ? formattersIn(text) : [],
    }));
    const kept = replacements.flatMap(({ set }) =>
      commands.filter((line) => set.includes(`command=${line}`)),
    );
    return [
      {
        agent: site.agent.name,
        scope: site.scope,
        place: shownAt(workspace, source, node.start),
        event,
        matcher,
        fields,
        command: hook.text,
        replacements,
        doesMore: !isRecognised(hook, text, jobs, kept),
      },
    ];
  });
}

function does({ handler }: Hook, text: string, { roles, tools, signs }: Job): boolean {
  const { matcher = "" } = handler;
  const takesTool = !tools || /^\.?\*?$/.test(matcher) || tools.test(matcher);
  return (
    roles.includes(specOf(handler).role) && takesTool && signs.every((sign) => sign.test(text))
  );
}
