import { resolve } from "node:path";
import type { SyntaxNode } from "unbash";
import { realDisk } from "../base/files.ts";
import { forwardSlashes } from "../base/paths.ts";
import { singleQuoted } from "../base/text.ts";
import { atField } from "../checks/finding.ts";
import { plainCommand } from "../install/command-line.ts";
import type { Installed } from "../install/inspect.ts";
import type { Handler } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { Run } from "../shell/index.ts";
import { analyse, interpreted } from "../shell/index.ts";
import { type Code, inlineCode, scriptCode } from "./code.ts";
import { type ScriptUse, scriptsOf } from "./script-uses.ts";
import { standIn, WHEREVER, withoutStandIns } from "./stand-ins.ts";

/** A command handler, read without running it. */
export interface HookCommand {
  handler: Handler;
  text: string;
  /** The program and its arguments, when no shell comes between. */
  execForm: string[] | undefined;
  /** The syntax tree of a command in shell form. */
  nodes: SyntaxNode[];
  runs: Run[];
  /** The `env` that the settings give it. */
  settingsEnv: Record<string, string>;
  scripts: ScriptUse[];
  /** The command itself, the one-liners in it, and the scripts that it runs. */
  code: Code[];
  /** The recipe whose entry this is. Its script is checked by the recipe rules instead. */
  recipe: Installed | undefined;
}

// Past this, a command is no longer something that a person wrote into settings.
const MAX_COMMAND = 100_000;

export function readCommand(
  workspace: Workspace,
  handler: Handler,
  settingsEnv: Record<string, string>,
  installed: Installed[],
): HookCommand | undefined {
  const { source, fields } = handler;
  const { command: text } = fields;
  if (typeof text !== "string" || (fields.type ?? "command") !== "command") return undefined;
  if (fields.shell === "powershell" || text.length > MAX_COMMAND) return undefined;

  const { shell: readBy, argv, variables } = source.agent.invocation(workspace, handler);
  const execForm = readBy ? undefined : argv;
  const line = execForm?.map(singleQuoted).join(" ") ?? text;
  const own = { HOME: workspace.home, ...variables };
  const { runs, changes } = analyse(line, {
    cwd: `${standIn(forwardSlashes(workspace.project))}/${WHEREVER}`,
    env: {
      ...settingsEnv,
      ...Object.fromEntries(Object.entries(own).map(([name, value]) => [name, standIn(value)])),
    },
    disk: {
      // git's root is the same from every folder, so a path from it is not relative.
      kind: (path) =>
        path.endsWith(`${WHEREVER}/.git`) ? undefined : realDisk.kind(withoutStandIns(path)),
      list: (path) => realDisk.list(withoutStandIns(path)),
    },
  });

  const recipe = installed.find(({ handlers }) => handlers.includes(handler));
  const isRecipeScript = ({ path }: ScriptUse): boolean =>
    recipe !== undefined &&
    (path === recipe.script.path || plainCommand(workspace, recipe.site, handler) !== undefined);
  const written = changes.map(({ path }) => resolve(withoutStandIns(path)));
  const scripts = scriptsOf(runs).filter(
    (script) => !isRecipeScript(script) && (script.exists || !written.includes(script.path)),
  );
  const at = atField(handler, "command");
  const oneLiners = runs.flatMap(({ name, argv }) => {
    const { code, language } = interpreted(name, argv.slice(1)) ?? {};
    return code && language ? inlineCode(withoutStandIns(code), language, at, name) : [];
  });
  const shell = source.agent.shell.replace("/bin/", "");
  const asShell = execForm ? undefined : inlineCode(text, "shell", at, shell);
  return {
    handler,
    text,
    execForm,
    nodes: asShell?.nodes ?? [],
    runs,
    settingsEnv,
    scripts,
    code: [
      ...(asShell ? [asShell] : []),
      ...oneLiners,
      ...scripts.flatMap((script) => scriptCode(script, shell) ?? []),
    ],
    recipe,
  };
}
