import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { attempt, Refusal } from "../../base/errors.ts";
import { kindOf, realDisk, statsOf } from "../../base/files.ts";
import { baseName } from "../../base/paths.ts";
import { privateFolder } from "../../base/state-folder.ts";
import { excerpt, withLf } from "../../base/text.ts";
import { CONFIG_FILE, parseConfig } from "../../run/config.ts";
import { linesOf } from "../../saves/git/repository.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Preset } from "./preset.ts";
import { hashOfPreset } from "./preset.ts";

// Reads a preset from a folder or, with the user's own git, from a repository. None of its code runs.

const MAX_MB = 5;
const MAX_FILES = 1000;

export function isGitSource(source: string): boolean {
  return source.startsWith("git+");
}

/** `commit` pins a repository's preset. Without it, the ref's newest one is taken. */
export function fetchPreset(workspace: Workspace, source: string, commit?: string): Preset {
  const found = isGitSource(source)
    ? fromGit(workspace, source, commit)
    : fromFolder(resolve(workspace.project, source));
  const text = found.files.get(CONFIG_FILE);
  if (text === undefined) throw new Refusal(`${source} is no preset: it has no ${CONFIG_FILE}.`);
  const { config, error } = parseConfig(() => text);
  if (!config || error)
    throw new Refusal(
      `The ${CONFIG_FILE} of ${source} is broken: ${error?.message ?? 'it has no "recipes"'}.`,
    );
  if (config.json.presets)
    throw new Refusal(`${source} has presets of its own. Add each of them by itself.`);
  const name = baseName(
    source
      .replace(/#.*/, "")
      .replace(/(?:\.git)?[\\/]*$/, "")
      .replace(/.*:/, ""),
  )
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^[^a-z]+|-$/g, "");
  return { name, source, ...found, hash: hashOfPreset(found.files) };
}

/** What a preset has of its own. The rest of its repository is not copied. */
function belongs(path: string): boolean {
  return path === CONFIG_FILE || path === "recipes" || path.startsWith("recipes/");
}

function requireWithinLimits(sizes: number[]): void {
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_MB * 2 ** 20)
    refuse(`it is over ${MAX_MB} MB`);
  if (sizes.length > MAX_FILES) refuse(`it has over ${MAX_FILES} files`);
}

function refuse(why: string): never {
  throw new Refusal(`The preset was refused, since ${why}. Nothing was changed.`);
}

function decoded(path: string, bytes: Buffer): [string, string] {
  const text = attempt(() => new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  return [path, withLf(text ?? refuse(`${path} is not UTF-8 text`))];
}

function fromFolder(top: string): Pick<Preset, "files"> {
  if (kindOf(top) !== "folder") throw new Refusal(`${top} is not a folder.`);
  const paths = realDisk
    .list(top)
    .map(({ name }) => name)
    .filter(belongs);
  const files: string[] = [];
  const sizes: number[] = [];
  for (const path of paths) {
    const stats = statsOf(join(top, path));
    if (stats?.isDirectory())
      paths.push(...realDisk.list(join(top, path)).map(({ name }) => `${path}/${name}`));
    else if (!stats?.isFile()) refuse(`${path} is a link`);
    else if (basename(path) !== ".DS_Store") {
      files.push(path);
      sizes.push(stats.size);
      requireWithinLimits(sizes);
    }
  }
  return { files: new Map(files.map((path) => decoded(path, readFileSync(join(top, path))))) };
}

function fromGit(
  { env, project }: Workspace,
  source: string,
  pinned: string | undefined,
): Pick<Preset, "files" | "commit"> {
  const [url = "", ref = "HEAD"] = source.slice("git+".length).split(/#(.+)/);
  if (/^-|^\w+::/.test(url) || ref.startsWith("-") || !/^(?:[\da-f]{40,64})?$/.test(pinned ?? ""))
    refuse(`${source} is no address of a repository`);
  // A bare repository has no work tree, so nothing is checked out and no filter runs.
  const scratch = mkdtempSync(join(privateFolder(), "preset-"));
  const ask = (...args: string[]): Buffer => {
    const { status, stdout, stderr, error } = spawnSync("git", [`--git-dir=${scratch}`, ...args], {
      cwd: project,
      env,
      maxBuffer: 2 ** 26,
      stdio: ["inherit", "pipe", "pipe"],
    });
    if (status === 0) return stdout;
    throw new Refusal(
      `git could not get ${source}: ${excerpt(error?.message ?? String(stderr), 300)}`,
    );
  };
  try {
    ask("init", "--quiet", "--bare", "--template=");
    const shallow = attempt(() => ask("fetch", "--quiet", "--depth=1", "--", url, pinned ?? ref));
    // Not every server hands out a commit by its id.
    if (!shallow)
      ask("fetch", "--quiet", "--", url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*");
    const wanted = `${shallow ? "FETCH_HEAD" : (pinned ?? ref)}^{commit}`;
    const commit =
      attempt(() => String(ask("rev-parse", "--verify", "--quiet", wanted)).trim()) ??
      refuse(`${url} has no ${pinned ?? ref}`);
    const rows = linesOf(String(ask("ls-tree", "-r", "-l", "-z", commit)), "\0")
      .map((row) => /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(row) ?? [])
      .filter(([, , , , path = ""]) => belongs(path));
    for (const [, mode, , , path = ""] of rows) {
      if (!mode?.startsWith("100")) refuse(`${path} is a link`);
      if (path.split(/[\\/]/).some((part) => /^(?:\.{1,2}|\.git)$/i.test(part)))
        refuse(`${path} leaves the preset`);
    }
    requireWithinLimits(rows.map(([, , , size]) => Number(size)));
    return {
      commit,
      files: new Map(
        rows.map(([, , blob = "", , path = ""]) => decoded(path, ask("cat-file", "blob", blob))),
      ),
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
