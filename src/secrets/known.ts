import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { AGENTS } from "../agents/index.ts";
import { firstOfEach, once, remembered } from "../base/collections.ts";
import { attempt } from "../base/errors.ts";
import { isInside, kindOf, readIfAble, realDisk } from "../base/files.ts";
import { isGenerated } from "../base/generated.ts";
import { git } from "../base/git.ts";
import type { JsonObject } from "../base/json.ts";
import { stringsIn } from "../base/json.ts";
import { pathMatcher } from "../base/path-matcher.ts";
import { forwardSlashes } from "../base/paths.ts";
import type { Environment } from "../base/programs.ts";
import { realPath } from "../base/real-path.ts";
import type { User } from "../base/state-folder.ts";
import { stateFolder } from "../base/state-folder.ts";
import { templateSettings } from "./env-file.ts";
import { CREDENTIALS, isOfSecretKind, MAYBE_CREDENTIALS, mayHoldLogin } from "./files.ts";
import { finderOf, withPlaceholders } from "./mask.ts";
import type { NamedValue } from "./values.ts";
import { holdsLogin, MIN_LENGTH, secretsInFile, secretsOf } from "./values.ts";

// The secret values within the agent's reach. They are read when needed, and are kept nowhere.

const MAX_FILE_BYTES = 2 ** 20;
/** Of files that only may hold a login. */
const MAX_SETTINGS = { files: 100, bytes: 64 * 1024 };
/** Of folders that git does not look into. */
const MAX_FOLDERS = 300;

export interface KnownSecret extends NamedValue {
  /** Nothing for a variable of the agent's environment. */
  file?: string;
  /** The value's file is secret only if git ignores it. */
  isInDoubt?: boolean;
}

export interface KnownSecrets {
  /** Each secret that a text holds, once. */
  foundIn(text: string): KnownSecret[];
  hide(text: string): string;
}

export interface SecretPlaces extends User {
  /** The project's checkouts. */
  roots: string[];
  /** The patterns of protect-secrets' options. */
  protect: readonly string[];
  allow: readonly string[];
  temp: string;
}

export function knownSecrets(places: SecretPlaces): KnownSecrets {
  const { env, roots } = places;
  const finder = once(() => finderOf(gather(places)));
  const templates = remembered((folder) => templateSettings(folder, env));
  // These questions start git, so they wait for a value to turn up.
  const isGenuine = once(({ value, file, isInDoubt }: KnownSecret): boolean => {
    const folders = [...(file ? [dirname(file)] : []), ...roots];
    if (folders.flatMap(templates).some((setting) => setting.value.includes(value))) return false;
    return (
      !isInDoubt ||
      git(dirname(`${file}`), ["check-ignore", "-q", "--", `${file}`], env) !== undefined
    );
  });
  // A tool's output is searched first, and then masked.
  const hitsIn = remembered((text) =>
    text.length < MIN_LENGTH ? [] : finder(places)(text).filter(({ secret }) => isGenuine(secret)),
  );
  return {
    foundIn: (text) =>
      firstOfEach(
        hitsIn(text).map(({ secret }) => secret),
        ({ name, file }) => `${name} ${file}`,
      ),
    hide: (text) => withPlaceholders(text, hitsIn(text)),
  };
}

export function agentLogins(user: User): string[] {
  return AGENTS.flatMap(({ wire }) =>
    wire.credentials.map((file) => join(wire.userFolder(user), file)),
  );
}

function gather(places: SecretPlaces): KnownSecret[] {
  const { env, home, temp, protect, allow } = places;
  const inFiles = places.roots.flatMap((root, nth) => {
    const [isAdded, isAllowed] = [protect, allow].map((patterns) =>
      pathMatcher(patterns, { root, home, temp }, { ignoreCase: true }),
    ) as [Matcher, Matcher];
    const inHome =
      nth > 0
        ? []
        : [
            ...CREDENTIALS,
            ...MAYBE_CREDENTIALS,
            ...protect.flatMap((each) => /^~\/([^*?[]+)$/.exec(each)?.[1] ?? []),
          ];
    const logins = nth > 0 ? [] : agentLogins(places);
    const tracked =
      protect.length > 0
        ? listed(root, ["--cached"], env)?.filter((path) => isAdded(path, false))
        : [];
    let room = MAX_SETTINGS.files;
    return [
      ...untrackedIn(root, places),
      ...(tracked ?? []),
      ...filesIn(inHome.map((path) => `${home}/${path}`)),
      ...logins,
    ].flatMap((file): KnownSecret[] => {
      const text = remembered(() => textOf(file, MAX_FILE_BYTES));
      const path = forwardSlashes(file).toLowerCase();
      const isSure =
        logins.includes(file) ||
        isAdded(file, false) ||
        isOfSecretKind(path, (content) => content.test(text("")));
      const isInDoubt =
        !isSure && mayHoldLogin(path) && room-- > 0 && holdsLogin(textOf(file, MAX_SETTINGS.bytes));
      if ((!isSure && !isInDoubt) || isAllowed(file, false)) return [];
      return secretsInFile(text(""), basename(file)).map((each) => ({ ...each, file, isInDoubt }));
    });
  });
  const inEnv = Object.entries(env).flatMap(([name, value = ""]) => secretsOf(name, value));
  const sureFirst = [...inFiles.filter(({ isInDoubt }) => !isInDoubt), ...inEnv, ...inFiles];
  return firstOfEach(sureFirst, ({ value }) => value);
}

type Matcher = ReturnType<typeof pathMatcher>;

function textOf(file: string, most: number): string {
  const stats = attempt(() => statSync(file, { throwIfNoEntry: false }));
  return (stats?.isFile() && stats.size <= most && readIfAble(file)) || "";
}

function listed(root: string, flags: string[], env: Environment): string[] | undefined {
  const names = git(root, ["ls-files", "-z", ...flags], env)
    ?.split("\0")
    .filter(Boolean);
  return names?.map((name) => `${root}/${name}`);
}

/** What git tracks is no secret. Nothing walks the home folder. */
function untrackedIn(root: string, { env, home }: User): string[] {
  if (isInside(home, root)) return [];
  const paths = listed(root, ["--others", "--directory"], env) ?? [`${root}/`];
  const submodules = Array.from(
    readIfAble(`${root}/.gitmodules`)?.matchAll(/^\s*path *= *(.+)$/gm) ?? [],
    ([, path]) => `${root}/${path}/`,
  );
  const folders = [...paths, ...submodules]
    .filter((path) => path.endsWith("/"))
    .map((path) => path.slice(0, -1));
  return [
    ...paths.filter((path) => !path.endsWith("/")),
    ...filesIn(folders.filter((folder) => folder === root || !isOutput(folder))),
  ];
}

function isOutput(folder: string): boolean {
  return folder.endsWith("/.git") || isGenerated(basename(folder), { ignored: true });
}

/** The files at or under these paths, nearest first. */
function filesIn(paths: string[]): string[] {
  const folders = paths.filter((path) => kindOf(path) === "folder");
  const files = paths.filter((path) => kindOf(path) === "file");
  for (const [visited, folder] of folders.entries()) {
    if (visited === MAX_FOLDERS) break;
    for (const { name, isFolder } of realDisk.list(folder)) {
      const path = `${folder}/${name}`;
      if (!isFolder) files.push(path);
      else if (!isOutput(path)) folders.push(path);
    }
  }
  return files;
}

/** Whether a file is secret by its kind or by protect-secrets' `protect`, under its own name or its link's target. */
export function isSecretFile(
  path: string,
  where: User & { root: string; temp: string; optionsOf(recipe: string): JsonObject | undefined },
): boolean {
  const text = textOf(path, MAX_FILE_BYTES);
  const isAdded = pathMatcher(stringsIn(where.optionsOf("protect-secrets")?.protect), where, {
    ignoreCase: true,
  });
  return [path, realPath(path)].some((each) => {
    const lower = forwardSlashes(each).toLowerCase();
    const isPersonal = agentLogins(where).includes(each) || isInside(each, stateFolder(where));
    return (
      isPersonal ||
      isAdded(forwardSlashes(each), false) ||
      isOfSecretKind(lower, (content) => content.test(text)) ||
      (mayHoldLogin(lower) && holdsLogin(text))
    );
  });
}
