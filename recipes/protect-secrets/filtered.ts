import { kindOf, locate, pathBelow, resolvePath } from "../../src/base/index.ts";
import { isIgnored, isNamedBy, isTracked } from "./disk.ts";
import type { Filter, Reach } from "./filters/index.ts";
import type { Secret, Secrets } from "./secrets.ts";

// A filter is tried on a secret's real lines, so a search that finds none of them passes.

/** The secrets that a filter opens in the folders among its paths. */
export function searched({ paths, reach }: Filter, cwd: string, secrets: Secrets): Secret[] {
  if (!reach) return [];
  return paths
    .map((path) => resolvePath(locate(cwd, path), true))
    .filter((top) => kindOf(top) === "folder")
    .flatMap((top) =>
      secrets.under(top, reach.followsLinks).filter((it) => isOpened(it, top, cwd, reach)),
    );
}

function isOpened(secret: Secret, top: string, cwd: string, reach: Reach): boolean {
  const { path = "" } = secret;
  const names = `${pathBelow(top, path)}`.split("/");
  if (names.length > (reach.maxDepth ?? Infinity)) return false;
  const only = reach.globs.filter((glob) => !glob.startsWith("!"));
  const except = reach.globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : []));
  if (isNamedBy(except, secret, cwd) || (reach.trackedOnly && !isTracked(path))) return false;
  // A glob that names a file outweighs its being hidden or ignored.
  if (only.length > 0) return isNamedBy(only, secret, cwd);
  const isHidden = names.some((name) => name.startsWith("."));
  return (reach.hidden || !isHidden) && (reach.ignored || !isIgnored(path) || isIgnored(top));
}

/** What is left of these secrets once they have gone through a filter. */
export function filtered(all: Secret[], { selects, showsContext, edit, labels }: Filter): Secret[] {
  return all.flatMap((secret) => {
    const { label = "", path, willMatch } = secret;
    const isSelected = (line: string): boolean =>
      !selects || (willMatch ?? (line !== "" && selects(label + line)));
    const lines =
      showsContext && secret.lines?.some(isSelected)
        ? secret.lines
        : secret.lines?.filter(isSelected);
    const isHarmless = (line: string): boolean => line === "" || Boolean(secret.isHarmless?.(line));
    if (lines?.length === 0 || (selects && (willMatch === false || lines?.every(isHarmless))))
      return [];
    if (!edit) return { ...secret, lines, label: (labels?.(path) ?? "") + label };
    const isHidden = lines && !lines.some((line) => showsValue(line, secret, edit));
    return isHidden ? [] : { ...secret, lines: undefined };
  });
}

function showsValue(
  line: string,
  { isEnv, label = "" }: Secret,
  edit: (line: string) => string,
): boolean {
  const [name = ""] = (isEnv && /^[^=]*=|^\s*#.*/.exec(line)) || [];
  const shown = edit(label + line);
  // Run the filter on other values too. Output that stays the same is the key's name or a mask, not the secret.
  const isOwn = (piece: string): boolean =>
    ["9", "Z"].some((other) => !edit(label + name + other).includes(piece));
  const pieces = line.slice(name.length).match(/[^\s"']{1,3}/g) ?? [];
  return pieces.some((piece) => shown.includes(piece) && isOwn(piece));
}
