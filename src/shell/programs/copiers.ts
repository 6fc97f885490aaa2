import type { Effect } from "../../base/effect.ts";
import { UNKNOWN } from "../../base/marks.ts";
import { type Args, has, parseArgs } from "../syntax/args.ts";
import { byName } from "../table.ts";
import { deletes, type Program, type ProgramContext, transfers, under, writes } from "./program.ts";

const GNU_VALUED = "-t --target-directory -S --suffix";

const gnuCopy: Program = (words, around) =>
  transfers("copy", parseArgs(words, { valued: GNU_VALUED }), around);

const move: Program = (words, around) =>
  transfers("move", parseArgs(words, { valued: GNU_VALUED }), around);

const link: Program = (words, around) => {
  const args = parseArgs(words, { valued: GNU_VALUED });
  if (args.operands.length === 1 && !has(args, "-t --target-directory")) args.operands.push("./");
  return transfers("link", args, around);
};

const gnuInstall: Program = (words, around) => {
  const args = parseArgs(words, { valued: `${GNU_VALUED} -m --mode -o --owner -g --group` });
  // -B and -f are BSD's.
  return has(args, "-d --directory -B -f") ? [] : transfers("copy", args, around);
};

const bsdCopy: Program = (words, around) => {
  const { options, operands } = parseArgs(words);
  const args = { options, operands: operands.map(contentsIfSlashed) };
  return has(args, "-t -T -u -b") ? [] : bsdTransfers(args, around);
};

const bsdInstall: Program = (words, around) => {
  const args = parseArgs(words, { valued: "-B -f -g -m -o -h -l -M -N" });
  return has(args, "-d -t -T") ? [] : bsdTransfers(args, around);
};

/** BSD's programs refuse long options, and several sources unless the target is a folder. */
function bsdTransfers(args: Args, around: ProgramContext): Effect[] {
  const { options, operands } = args;
  const hasLongOption = options.some(([name]) => name.startsWith("--"));
  const lacksFolder = operands.length > 2 && !around.isFolder(operands.at(-1) ?? "");
  return hasLongOption || lacksFolder ? [] : transfers("copy", args, around);
}

/** To rsync and BSD's cp, a trailing slash on a source means its contents. */
function contentsIfSlashed(path: string, index: number, paths: string[]): string {
  return index < paths.length - 1 ? path.replace(/\/$/, "/.") : path;
}

/** Which system a command will run on is not known, so the effects of both readings count. */
function either(gnu: Program, bsd: Program): Program {
  return (words, around) => {
    const effects = gnu(words, around);
    const paths = new Set(effects.map(({ path }) => path));
    return [...effects, ...bsd(words, around).filter(({ path }) => !paths.has(path))];
  };
}

const RSYNC_VALUED =
  "-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from " +
  "--rsync-path --link-dest --log-file --chmod --chown --port --bwlimit --timeout";

/** A program that copies to and from other machines, whose paths are written `host:path`. */
function remoteCopy(valued: string): Program {
  return (words, around) => {
    const args = parseArgs(words, { valued });
    if (has(args, "-n --dry-run --dryrun --list-only")) return [];
    const paths = args.operands
      .map((path) => (/^[^/]{2,}:/.test(path) ? UNKNOWN : path))
      .map(contentsIfSlashed);
    const isRemote = paths.at(-1) === UNKNOWN;
    const copies = isRemote ? [] : transfers("copy", { options: [], operands: paths }, around);
    const names = args.options.map(([name]) => name);
    const filtered = names.some((name) => /^(?:-f|--(?:exclude|filter|include))/.test(name));
    const deleting = names.some((name) => /^--del(?:ete(?:-.+)?)?$/.test(name));
    return [
      ...copies.map((copy) => (filtered ? { ...copy, reach: undefined } : copy)),
      ...(deleting ? deletes(paths.slice(-1), "some") : []),
    ];
  };
}

/** macOS's ditto copies what is in a folder, never the folder itself. */
const ditto: Program = (words, around) => {
  const args = parseArgs(words, { valued: "--arch --bom" });
  if (has(args, "-c")) return writes(args.operands.slice(-1));
  if (has(args, "-x")) return [];
  const paths = args.operands.map((path) => (around.isFolder(path) ? `${path}/` : path));
  return transfers("copy", { options: [], operands: paths.map(contentsIfSlashed) }, around);
};

/** A compressor takes the file away, and leaves one with a longer name. */
function compresses(ending: string): Program {
  return (words) => {
    const args = parseArgs(words, { valued: "-S --suffix -T --threads" });
    if (has(args, "-k --keep -c --stdout -d --decompress -t --test -l --list -r --recursive")) {
      return [];
    }
    return args.operands.flatMap((path): Effect[] => [
      { action: "move", path },
      { action: "replace", path: path + ending, ifAbsent: !has(args, "-f --force") },
    ]);
  };
}

export const COPIERS = byName<Program>([
  ["cp", either(gnuCopy, bsdCopy)],
  ["gcp", gnuCopy],
  ["mv gmv", move],
  ["ln gln", link],
  ["install", either(gnuInstall, bsdInstall)],
  ["ginstall", gnuInstall],
  ["ditto", ditto],
  ["gzip", compresses(".gz")],
  ["bzip2", compresses(".bz2")],
  ["xz", compresses(".xz")],
  ["rsync", remoteCopy(RSYNC_VALUED)],
  ["scp", remoteCopy("-i -P -o -F -J -l -c -S")],
  ["docker podman", under("cp", remoteCopy("--index"))],
  ["kubectl", under("cp", remoteCopy("-n --namespace -c --container --context"))],
  ["aws", under("s3 cp", remoteCopy("--profile --region --endpoint-url --acl"))],
  ["gsutil gcloud", under("cp", remoteCopy("--project"))],
]);
