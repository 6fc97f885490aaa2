import { basesOf, type Context, quoted } from "../../src/api.ts";
import type { Environment } from "../../src/base/index.ts";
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
  statsOf,
} from "../../src/base/index.ts";
import {
  agentLogins,
  envSettings,
  harmlessIn,
  holdsLogin,
  isEnvFile,
  isOfSecretKind,
  mayHoldLogin,
  withValuesHidden,
} from "../../src/secrets/index.ts";
import { filesUnder, isIgnored, isTracked, textOf } from "./disk.ts";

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
  /** Whether one of its lines shows only what may be seen. */
  isHarmless?(line: string): boolean;
  /** The secret's text with all else hidden. */
  view?(): string;
}

export interface Secrets {
  /** The secret at an absolute path, if there is one. */
  at(path: string): Secret[];
  /** The secrets in a folder, each with the path by which a walk finds it. */
  under(folder: string, followsLinks?: boolean): Secret[];
  /** The secrets that the line has put in a folder so far. */
  madeUnder(folder: string): Secret[];
  /** Notes that the line puts a secret at a path, and says whether it is still a secret there. */
  put(path: string, secret: Secret): boolean;
}

// Enough to try a filter on, for an env file that is missing.
export const STAND_IN = "API_KEY=not-yet-known";

const MAX_SETTINGS_BYTES = 64 * 1024;

function harmlessPart(path: string, env: Environment): Pick<Secret, "isHarmless" | "view"> {
  const text = textOf(path) ?? "";
  const [settings, isHarmless] = [
    new Map(envSettings(text).map((each) => [each.line, each])),
    harmlessIn(path, env),
  ];
  return {
    isHarmless(line) {
      const setting = settings.get(line);
      return Boolean(setting?.isAlone && isHarmless(setting));
    },
    view: () => withValuesHidden(text, isHarmless),
  };
}

export function secretsFor(
  context: Omit<Context, "options"> & { options: Record<"protect" | "allow", readonly string[]> },
): Secrets {
  const { options, lookup, analysis } = context;
  const real = (path: string, followLast = true): string =>
    resolvePath(bestGuess(path), followLast, lookup);
  const bases = basesOf(context);
  const isAdded = pathMatcher(options.protect, bases, { ignoreCase: true });
  const isAllowed = pathMatcher(options.allow, bases, { ignoreCase: true });
  const personal = [...agentLogins(context), stateFolder(context)].map((path) => real(path));
  /** A program's own settings, or a file that git ignores, with a token in it. */
  const keepsLogin = (path: string): boolean => {
    if (!mayHoldLogin(path.toLowerCase())) return false;
    const isUsers =
      !pathBelow(bases.root, path) &&
      /^(?:\.|Library\/|AppData\/)/.test(pathBelow(bases.home, path) ?? "");
    return (
      (statsOf(path)?.size ?? 0) < MAX_SETTINGS_BYTES &&
      holdsLogin(textOf(path) ?? "") &&
      (isUsers || isIgnored(path))
    );
  };
  const made = new Map<string, Secret[]>();

  /** A link is as secret as its own name or its target. */
  function isSecret(named: string, target: string, holds?: (content: RegExp) => boolean): boolean {
    const either = (holds: (path: string, isFolder: false) => boolean): boolean =>
      holds(named, false) || (target !== named && holds(target, false));
    const isUsual = (path: string): boolean =>
      isOfSecretKind(path.toLowerCase(), holds) ||
      personal.some((top) => `${path}/`.startsWith(`${top}/`)) ||
      keepsLogin(path);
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
    const secret = {
      name: quoted(pathBelow(bases.root, path) ?? path),
      path,
      lines,
      isEnv,
      willMatch,
    };
    // A file that the line itself changes may hold other values by then.
    return [
      isEnv && !isWritten(target) ? { ...secret, ...harmlessPart(target, context.env) } : secret,
    ];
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
      return isSecret(real(path, false), real(path));
    },
  };
}
