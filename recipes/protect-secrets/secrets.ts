import { join } from "node:path";
import { AGENTS, basesOf, type Context, quoted } from "../../src/api.ts";
import {
  bestGuess,
  isInside,
  isLink,
  kindOf,
  pathBelow,
  pathMatcher,
  remembered,
  resolvePath,
  stateFolder,
} from "../../src/base/index.ts";
import { filesUnder, isTracked, textOf } from "./disk.ts";
import { isEnvFile, isOfSecretKind } from "./kinds.ts";

/** Secret text, in a file or on its way through a command. */
export interface Secret {
  /** What a reason calls it. */
  name: string;
  path?: string;
  /** As far as they are known. */
  lines?: string[] | undefined;
  /** For a file that is missing, whether a search would find something in it by then. */
  willMatch?: boolean | undefined;
  /** Each line is `NAME=value`, and the names are no secret. */
  isEnv?: boolean;
  /** What a search has put before each line. */
  label?: string;
}

export interface Secrets {
  /** The secret at an absolute path, if there is one. */
  at(path: string): Secret[];
  /** Those in a folder, each with the path by which a walk finds it. */
  under(folder: string, followsLinks?: boolean): Secret[];
  /** Those of them that the line has put there so far. */
  madeUnder(folder: string): Secret[];
  /** Notes that the line puts a secret at a path, and says whether it is still a secret there. */
  put(path: string, secret: Secret): boolean;
}

// Enough to try a filter on, for an env file that is missing.
const STAND_IN = "API_KEY=not-yet-known";

export function secretsFor(
  context: Omit<Context, "options"> & { options: Record<"protect" | "allow", readonly string[]> },
): Secrets {
  const { options, lookup, analysis } = context;
  const real = (path: string, followLast = true): string =>
    resolvePath(bestGuess(path), followLast, lookup);
  const bases = basesOf(context);
  const isAdded = pathMatcher(options.protect, bases, { ignoreCase: true });
  const isAllowed = pathMatcher(options.allow, bases, { ignoreCase: true });
  const personal = AGENTS.flatMap(({ wire }) =>
    wire.credentials.map((file) => join(wire.userFolder(context), file)),
  )
    .concat(stateFolder(context))
    .map((path) => real(path));
  const made = new Map<string, Secret[]>();

  /** A link is as secret as its own name or its target. */
  function isSecret(named: string, target: string, holds: (content: RegExp) => boolean): boolean {
    const either = (holds: (path: string, isFolder: false) => boolean): boolean =>
      holds(named, false) || (target !== named && holds(target, false));
    const isUsual = (path: string): boolean =>
      isOfSecretKind(path.toLowerCase(), holds) ||
      personal.some((top) => `${path}/`.startsWith(`${top}/`));
    const isNamed = either(isAdded) || (either(isUsual) && !isTracked(target));
    return isNamed && !either(isAllowed) && kindOf(target) !== "folder";
  }

  const written = new Set<string>();
  const isWritten = (target: string): boolean => {
    if (written.size === 0) for (const { path } of analysis.changes) written.add(real(path));
    return written.has(target);
  };

  function secretAt(path: string, target: string): Secret[] {
    if (!isSecret(path, target, (content) => content.test(textOf(target) ?? ""))) return [];
    const isEnv = [path, target].some((each) => isEnvFile(each.toLowerCase()));
    const lines = (textOf(target) ?? (isEnv ? STAND_IN : undefined))?.split(/\r?\n/);
    const willMatch = kindOf(target) ? undefined : isWritten(target);
    return [{ name: quoted(pathBelow(bases.root, path) ?? path), path, lines, isEnv, willMatch }];
  }

  // A long line may ask about one path many times.
  const onDisk = remembered((path) => secretAt(real(path, false), real(path)));
  const walk = (followsLinks: boolean): ((top: string) => Secret[]) =>
    remembered((top) =>
      filesUnder(top, followsLinks ? real : undefined).flatMap((path) =>
        followsLinks ? onDisk(path) : secretAt(path, path).filter(() => !isLink(path)),
      ),
    );
  const [plainWalk, linkedWalk] = [walk(false), walk(true)];
  const madeUnder = (top: string): Secret[] =>
    [...made].flatMap(([path, secrets]) => (isInside(path, real(top)) ? secrets : []));

  return {
    madeUnder,
    at: (path) => made.get(real(path)) ?? onDisk(path),
    under: (top, followsLinks) => [
      ...madeUnder(top),
      ...(followsLinks ? linkedWalk : plainWalk)(real(top)),
    ],
    put(path, secret) {
      made.set(real(path), [{ ...secret, path: real(path) }]);
      return isSecret(real(path, false), real(path), () => true);
    },
  };
}
