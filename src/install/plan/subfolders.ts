import type { Agent } from "../../agents/agent.ts";
import { BELOW_ROOT } from "../../agents/launch.ts";
import type { Site } from "../../agents/sites.ts";
import { folderOf, isEntry, uncheckedSite } from "../../agents/sites.ts";
import { sourceAt } from "../../agents/sources.ts";
import type { Triggers } from "../../agents/triggers.ts";
import { ALL_TOOLS, listTriggers } from "../../agents/triggers.ts";
import { readIfAble } from "../../base/files.ts";
import { objectIn } from "../../base/json.ts";
import { RECORD_FILE, readRecord } from "../../run/team/record.ts";
import type { Handler } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { addressOf, coversSubfolders } from "../entries/command.ts";
import { readUndo } from "../entries/draft.ts";
import { addEntry, removeHandlers } from "../entries/reconcile.ts";
import {
  openDraft,
  readSettingsFile,
  requireMergeable,
  settingsChange,
} from "../entries/settings-file.ts";
import { readFolder, textOf } from "../folder.ts";
import type { Plan } from "./plan.ts";
import { fileChange, joinPlans } from "./plan.ts";
import { recordChange } from "./record.ts";

// Some agents load a project's settings only when they are started in its root. Their local
// settings load in every subfolder, so entries there can start the project's own folder.

/** The entries for subfolders take every event, so that they need not change when the team's recipes do. */
const TRIGGERS: Triggers = {
  before: ALL_TOOLS,
  after: ALL_TOOLS,
  failuresToo: true,
  sessionStart: true,
  prompt: true,
  stop: true,
  waiting: true,
  atOnce: true,
  sessionEnd: true,
};
/** The runtime keeps its own deadlines, so these only have to be long enough for any recipe. */
const TIMEOUTS = { after: 60, stop: 7300, sessionStart: 30, prompt: 30 };

/** The local settings that load below this project's root, for an agent that has such. */
export function siteBelow(workspace: Workspace, agent: Agent): Site | undefined {
  const { git, project } = workspace;
  const isRoot = git?.root === project && !git.main && project !== workspace.home;
  return agent.launch.commandsBelow && isRoot
    ? uncheckedSite(workspace, agent, "local")
    : undefined;
}

export function planSubfolders(workspace: Workspace, site: Site, isOn: boolean): Plan {
  const { agent } = site;
  if (!isOn && !readIfAble(site.settings)?.includes(` ${BELOW_ROOT}"`)) return joinPlans([]);
  const file = readSettingsFile(workspace, site);
  const folder = readFolder(site.folder);
  const record = readRecord(textOf(folder, RECORD_FILE));
  const commands = agent.launch.commandsBelow?.(
    addressOf(workspace, site, folderOf(workspace, "project")),
  );
  const bindings = isOn
    ? listTriggers(TRIGGERS, TIMEOUTS).flatMap((trigger) => agent.bind(trigger))
    : [];

  let draft = openDraft(file, readUndo(objectIn(record.undo, agent.name)));
  const isCurrent = ({ fields }: Handler): boolean => isOn && fields.command === commands?.command;
  const present = sourceAt(site, file.document).handlers.filter(isCurrent);
  for (const { event, names, timeout } of bindings.filter(
    (each) => !present.some(({ event }) => event === each.event),
  )) {
    requireMergeable(workspace, file, ["hooks", event], "list");
    if (commands)
      draft = addEntry(site, draft, { event, matcher: names?.join("|"), commands, timeout });
  }
  draft = removeHandlers(
    site,
    draft,
    (handler) => coversSubfolders(handler) && !isCurrent(handler),
  );

  const isInUse = sourceAt(site, draft.document).handlers.some(isEntry);
  const records = recordChange(
    { folder, record },
    { undo: { [agent.name]: isInUse ? draft.undo : {} } },
  );
  // With no recipe in the local scope, its folder holds only the record, and keeps that out of git.
  const isAlone = [...folder.files.keys()].every((name) =>
    [RECORD_FILE, ".gitignore"].includes(name),
  );
  const ignores = isAlone
    ? records.map(({ after }) => fileChange(folder, ".gitignore", after && "*\n", "support"))
    : [];
  return joinPlans([
    { files: [...ignores, ...records] },
    settingsChange(workspace, file, draft),
    { prune: [folder.path] },
  ]);
}
