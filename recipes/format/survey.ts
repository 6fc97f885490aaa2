import { join } from "node:path";
import type { Options, Problem } from "../../src/api.ts";
import { type Environment, realDisk } from "../../src/base/index.ts";
import { packageManagerOf } from "../package-manager.ts";
import { PRETTIER } from "./formatters.ts";
import type { FORMAT_OPTIONS } from "./options.ts";
import { hasPrettierPackage, plugAndPlayOf } from "./prettier.ts";
import { findProgram } from "./programs.ts";
import { dependsOn, FORMATTER_SIGNS } from "./signs.ts";
import { configFolders, LANGUAGES } from "./source.ts";
import { filesIn, findTool, textOf } from "./tools.ts";

// What a whole project uses, for `init`, `add` and doctor. None of the project's code runs.

const NOT_ITS_OWN = /^(?:\..*|node_modules|vendor|third_party|target|venv|testdata|fixtures)$/;

/** The formatters that the project's configs name. */
export async function formattersOf(
  root: string,
  env: Environment = process.env,
): Promise<{ name: string; installed: boolean }[]> {
  const installed = new Map<string, boolean>();
  for (const folder of packageFolders(root)) {
    const folders = configFolders(folder, root);
    for (const language of LANGUAGES) {
      const { tool } = (await findTool(FORMATTER_SIGNS, { language, folders })) ?? {};
      if (!tool || installed.get(tool.name)) continue;
      const isPackage = tool === PRETTIER && (hasPrettierPackage(folder) || plugAndPlayOf(folder));
      installed.set(tool.name, Boolean(isPackage || findProgram(tool.program, folders, env)));
    }
  }
  return Array.from(installed, ([name, isThere]) => ({ name, installed: isThere }));
}

export async function missingFormatter(
  root: string,
  { run, lint }: Options<typeof FORMAT_OPTIONS>,
): Promise<Problem | undefined> {
  if (run.length > 0 || lint) return undefined;
  const formatters = await formattersOf(root);
  if (formatters.some(({ installed }) => installed)) return undefined;
  const ownRule = "name one: hookkit add format --set run+='*.sql: sqlfmt {file}'";
  if (formatters.length === 0) {
    const fix = `Add a formatter's config, or ${ownRule}`;
    return { problem: "this project names no formatter", fix, passing: hasPrettierPackage(root) };
  }
  const names = formatters.map(({ name }) => name).join(" and ");
  if (plugAndPlayOf(root)) {
    const problem = `${names} cannot be started under Yarn Plug'n'Play`;
    return { problem, fix: `Put it on PATH, or ${ownRule}` };
  }
  const problem = `${names} ${formatters.length > 1 ? "are" : "is"} not installed`;
  return { problem, fix: "Install the project's dependencies and tools.", passing: true };
}

export async function missingPrettier(root: string): Promise<Problem | undefined> {
  const folders = packageFolders(root);
  if (folders.some(hasPrettierPackage)) return undefined;
  const { install, addDev } = await packageManagerOf(root);
  const manifests = filesIn(folders, ["package.json"]).map(textOf);
  if (!manifests.some(dependsOn("prettier"))) {
    const other = (await formattersOf(root)).find(({ name }) => name !== PRETTIER.name);
    const fix = other
      ? `To format with its ${other.name}, run: hookkit add format`
      : `Install it: ${addDev} prettier`;
    return { problem: "this project has no Prettier", fix };
  }
  if (folders.some(plugAndPlayOf)) return undefined;
  const fix = `Install the project's dependencies: ${install}`;
  return { problem: "Prettier is not installed", fix, passing: true };
}

/** The root, and the folders like `web` and `packages/ui` that may have a formatter of their own. */
function packageFolders(root: string): string[] {
  const { configs, mentions } = FORMATTER_SIGNS;
  const telling = new Set([...configs, ...mentions].flatMap(([, files]) => files));
  const below = (folder: string): string[] =>
    realDisk
      .list(folder)
      .filter(({ name, isFolder }) => isFolder && !NOT_ITS_OWN.test(name))
      .map(({ name }) => join(folder, name));
  const children = below(root);
  const packages = [...children, ...children.flatMap(below)].filter((folder) =>
    realDisk.list(folder).some(({ name }) => telling.has(name)),
  );
  return [root, ...packages];
}
