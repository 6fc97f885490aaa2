import type { Effect } from "../../base/effect.ts";
import { UNKNOWN } from "../../base/marks.ts";
import { baseName, locate } from "../../base/paths.ts";
import { type Args, has, optionValue, optionValues, parseArgs } from "../syntax/args.ts";

export type IsFolder = (path: string) => boolean;
export type Program = (words: readonly string[], isFolder: IsFolder) => Effect[];

/** A table whose rows each serve several names, listed with spaces between. */
export function byName<Value>(rows: [names: string, value: Value][]): Map<string, Value> {
  return new Map(
    rows.flatMap(([names, value]) => names.split(" ").map((name) => [name, value] as const)),
  );
}

export function writes(
  paths: readonly string[],
  how?: Pick<Effect, "append" | "inPlace">,
): Effect[] {
  return paths.map((path) => ({ action: "write", path, ...how }));
}

export function deletes(paths: readonly string[], reach?: Effect["reach"]): Effect[] {
  const named = paths.filter((path) => path !== "");
  // With no target in sight, a recursive delete gets its targets from somewhere unseen.
  const targets = reach && named.length === 0 ? [UNKNOWN] : named;
  return targets.map((path) => ({ action: "delete", path, reach }));
}

/** Where each source lands: on the last operand, or inside it when that is a folder. */
export function transfers(
  kind: "copy" | "move" | "link",
  args: Args,
  isFolder: IsFolder,
): Effect[] {
  const folder = optionValue(args, "-t --target-directory");
  const sources = folder ? args.operands : args.operands.slice(0, -1);
  const target = folder ?? args.operands.at(-1) ?? "";
  const intoFolder =
    !has(args, "-T --no-target-directory") &&
    (folder !== undefined || sources.length > 1 || /[\\/]$/.test(target) || isFolder(target));
  const ifAbsent =
    kind !== "link" && (has(args, "-n --no-clobber") || optionValue(args, "--update") === "none");
  return sources.flatMap((source): Effect[] => {
    const path = intoFolder ? `${target}/${baseName(source)}` : target;
    const reach = kind !== "link" && isFolder(source) ? "all" : undefined;
    const action = kind === "copy" ? "write" : "replace";
    const landing: Effect = { action, path, reach, copyOf: source, ifAbsent };
    return kind === "move" ? [{ action: "move", path: source, reach }, landing] : [landing];
  });
}

const COPY_SYNTAX = { valued: "-t --target-directory -S --suffix" };

const remove: Program = (words) => {
  const args = parseArgs(words);
  if (has(args, "--help --version")) return [];
  return deletes(args.operands, has(args, "-r -R --recursive") ? "all" : undefined);
};

const removeTree: Program = (words) => {
  const args = parseArgs(words);
  const inert = has(args, "-h --help --version --dry-run");
  return inert ? [] : deletes(args.operands, "all");
};

const link: Program = (words, isFolder) => {
  const args = parseArgs(words, COPY_SYNTAX);
  if (args.operands.length === 1 && !has(args, "-t --target-directory")) args.operands.push("./");
  return transfers("link", args, isFolder);
};

const install: Program = (words, isFolder) => {
  const valued = `${COPY_SYNTAX.valued} -m --mode -o --owner -g --group`;
  const args = parseArgs(words, { valued });
  return has(args, "-d --directory") ? [] : transfers("copy", args, isFolder);
};

const rsync: Program = (words, isFolder) => {
  const valued =
    "-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from " +
    "--rsync-path --link-dest --log-file --chmod --chown --port --bwlimit --timeout";
  const { options, operands } = parseArgs(words, { valued });
  if (has({ options, operands }, "-n --dry-run --list-only")) return [];
  // A trailing slash on a source means its contents, and `host:path` is not on this disk.
  const paths = operands.map((path) =>
    /^[^/]{2,}:/.test(path) ? UNKNOWN : path.replace(/\/$/, "/."),
  );
  const isRemote = paths.at(-1) === UNKNOWN;
  const copies = isRemote ? [] : transfers("copy", { options: [], operands: paths }, isFolder);
  const filtered = options.some(([name]) => /^(?:-f|--(?:exclude|filter|include))/.test(name));
  const deleting = options.some(([name]) => /^--del(?:ete(?:-.+)?)?$/.test(name));
  return [
    ...copies.map((copy) => (filtered ? { ...copy, reach: undefined } : copy)),
    ...(deleting ? deletes(paths.slice(-1), "some") : []),
  ];
};

/** An editor whose first operand is its program, unless an option gave that. */
function inPlace(flag: string, program: string, valued: string, joined = ""): Program {
  return (words) => {
    const args = parseArgs(words, { valued: `${program} ${valued}`, joined });
    // BSD sed takes its backup suffix as a word of its own: `-i ''`.
    const operands = args.operands.filter((word) => word !== "");
    return has(args, flag)
      ? writes(operands.slice(has(args, program) ? 0 : 1), { inPlace: true })
      : [];
  };
}

const sed = inPlace("-i -I --in-place", "-e --expression -f --file", "-l", "-i -I");
const awkFiles = inPlace("-i --include", "-f --file -e", "-i --include -v -F");
const awk: Program = (words, isFolder) =>
  words.some((word) => /^(?:-i|--include=)?inplace$/.test(word)) ? awkFiles(words, isFolder) : [];

function writesOperands(valued = ""): Program {
  return (words) => writes(parseArgs(words, { valued }).operands);
}

function writesOption(names: string, valued = ""): Program {
  return (words) => writes(optionValues(parseArgs(words, { valued: `${names} ${valued}` }), names));
}

const GIT_COMMANDS = new Map<string, Program>(
  Object.entries<Program>({
    clean(words) {
      const args = parseArgs(words, { valued: "-e --exclude" });
      if (!has(args, "-f --force") || has(args, "-n --dry-run")) return [];
      const takesIgnored = has(args, "-x -X") && !has(args, "-e --exclude");
      const paths = args.operands.length > 0 ? args.operands : ["."];
      return deletes(paths, takesIgnored ? "ignored" : "some");
    },
    rm(words) {
      const args = parseArgs(words);
      if (has(args, "--cached -n --dry-run")) return [];
      return deletes(args.operands, has(args, "-r") ? "all" : undefined);
    },
    mv(words, isFolder) {
      const args = parseArgs(words);
      return has(args, "-n --dry-run") ? [] : transfers("move", args, isFolder);
    },
  }),
);

const git: Program = (words, isFolder) => {
  const args = parseArgs(words, { valued: "-C -c --git-dir --work-tree", ordered: true });
  const [command = "", ...rest] = args.operands;
  const folder = optionValues(args, "-C --work-tree").reduce(locate, ".");
  const inFolder = (path: string): string => (folder === "." ? path : locate(folder, path));
  const effects = GIT_COMMANDS.get(command)?.(rest, (path) => isFolder(inFolder(path))) ?? [];
  return effects.map((effect) => ({ ...effect, path: inFolder(effect.path) }));
};

/** What each program does to the paths in its arguments. */
export const PROGRAMS = new Map<string, Program>(
  Object.entries<Program>({
    rm: remove,
    grm: remove,
    unlink: remove,
    rimraf: removeTree,
    "del-cli": removeTree,
    premove: removeTree,
    cp: (words, isFolder) => transfers("copy", parseArgs(words, COPY_SYNTAX), isFolder),
    mv: (words, isFolder) => transfers("move", parseArgs(words, COPY_SYNTAX), isFolder),
    ln: link,
    install,
    rsync,
    git,
    sed,
    gsed: sed,
    awk,
    gawk: awk,
    perl: inPlace("-i", "-e -E", "-I", "-i -M -m -F -C -x"),
    ruby: inPlace("-i", "-e", "-I -r", "-i -F"),
    yq: inPlace("-i --inplace", "--expression", "-o -p"),
    tee: (words) =>
      writes(parseArgs(words).operands, { append: has(parseArgs(words), "-a --append") }),
    sponge: writesOperands(),
    dos2unix: writesOperands(),
    ed: writesOperands(),
    trash: (words) => deletes(parseArgs(words).operands),
    patch: (words) => writes(parseArgs(words, { valued: "-p -i -d" }).operands.slice(0, 1)),
    sd: (words) => writes(parseArgs(words).operands.slice(2)),
    prettier: (words) =>
      has(parseArgs(words), "-w --write")
        ? writes(parseArgs(words, { valued: "--ignore-path" }).operands)
        : [],
    openssl: (words) => writes(words.filter((_, at) => /^-(?:key)?out$/.test(words[at - 1] ?? ""))),
    scp: rsync,
    docker: (words, isFolder) => (words[0] === "cp" ? rsync(words.slice(1), isFolder) : []),
    shred: writesOperands("-n --iterations -s --size"),
    truncate: writesOperands("-s --size -r --reference"),
    dd: (words) => writes(words.filter((word) => word.startsWith("of=")).map((of) => of.slice(3))),
    sort: writesOption("-o --output", "-k -t"),
    curl: writesOption("-o --output", "-H -d -X -u -F -A -w"),
    wget: writesOption("-O --output-document"),
  }),
);
