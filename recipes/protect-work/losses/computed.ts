import { isKnown, kindOf, locate, readIfAble, statsOf } from "../../../src/base/index.ts";
import type { Args, Change, Run } from "../../../src/shell/index.ts";
import { byName, has, isAmong, optionValue, parseArgs } from "../../../src/shell/index.ts";
import { isWithin } from "../places.ts";
import type { Assessment } from "./assessment.ts";

// Where the names of a computed delete or overwrite may come from, as in `rm $(ls -t *.pt | head -1)`.

/** Where the files may be, and whether ignored ones are among them. */
export interface Candidates {
  paths: string[];
  ignoredToo: boolean;
  /** The line itself lists these places, so the name is from one of them. */
  isSure: boolean;
}

/** These programs print some of the lines that they are given, and no others. */
const FILTERS = "head tail sort uniq shuf tac grep egrep rg";
const VALUED = "-n -c -k -e -m -g --glob --include --exclude --exclude-dir";
const MAX_LIST_BYTES = 2 ** 20;

/** The files and folders in which a program finds the names that it prints. Nothing if not known. */
type Lister = (args: Args, run: Run) => string[] | undefined;

const searched: Lister = (args) =>
  has(args, "-l -L --files-with-matches --files-without-match --files")
    ? args.operands.slice(has(args, "-e --files") ? 0 : 1)
    : undefined;

const LISTERS = byName<Lister>([
  // For a folder, ls prints names without their way there.
  [
    "ls",
    (args, { cwd }) =>
      has(args, "-d") || args.operands.every((path) => kindOf(locate(cwd, path)) !== "folder")
        ? args.operands
        : undefined,
  ],
  ["grep egrep rg", searched],
  ["fd fdfind", ({ operands }) => operands.slice(1)],
  ["find", (_args, { argv }) => startingPoints(argv.slice(1))],
  ["git", ({ operands }) => (isAmong(operands[0], "ls-files grep") ? [] : undefined)],
  ["cat", ({ operands }, { cwd }) => listedIn(operands, cwd)],
]);

function startingPoints(words: string[]): string[] | undefined {
  if (words.some((word) => /^-(?:printf|exec)/.test(word))) return undefined;
  const end = words.findIndex((word) => /^[-(!]/.test(word));
  return end < 0 ? words : words.slice(0, end);
}

/** The names in lists such as `files.txt`. */
function listedIn(lists: string[], cwd: string): string[] | undefined {
  const texts = lists.map((list) => {
    const stats = statsOf(locate(cwd, list));
    return stats?.isFile() && stats.size <= MAX_LIST_BYTES
      ? readIfAble(locate(cwd, list))
      : undefined;
  });
  if (texts.length === 0 || texts.includes(undefined)) return undefined;
  const lines = texts.join("\n").split(/[\0\r\n]+/);
  return [...new Set([...lines, ...lines.join(" ").split(/\s+/)])].filter(Boolean);
}

/** For a path that is wholly unknown. In doubt it is the project, and all else that the line names. */
export function candidatesFor({ run, action, source }: Change, assessment: Assessment): Candidates {
  const feeders = assessment.earlier.filter(({ output }) => isAmong(output.to, "pipe capture"));
  const lists = [run, run?.parent, ...assessment.earlier.filter(({ name }) => name === "read")];
  const found = [
    ...feeders.map(sourcesOf),
    ...lists.flatMap((each) => (each ? listsOf(each) : [])),
  ];
  const isFromLine = (name: string): boolean =>
    new RegExp(String.raw`\b(?:(?:for|read(?: -\S*)*) ${name}\b|${name}=)`).test(
      assessment.call.command,
    );
  // A list that the line itself writes is not on the disk yet.
  const writesFiles = assessment.earlier.some(({ output }) => output.to === "file");
  // A redirection's variables are not among those of its run.
  const variables =
    action === "delete"
      ? (run?.expands ?? [])
      : Array.from(source.matchAll(/\$\{?(\w+)/g), ([, name = ""]) => name);
  const isSure =
    found.some((paths) => paths?.length) &&
    !found.includes(undefined) &&
    !writesFiles &&
    variables.every(isFromLine);
  const named = isSure ? found.flatMap((paths) => paths ?? []) : inDoubt(found, assessment);
  const paths = [...new Set(named.map((path) => assessment.resolve(path, false)))];
  if (isSure) return { paths, ignoredToo: !feeders.some(skipsIgnored), isSure };
  const { workingRoot } = assessment.places;
  const outside = paths.filter((path) => !isWithin(path, workingRoot));
  const above = (path: string): boolean => isWithin(workingRoot, path) && path !== run?.cwd;
  return {
    paths: [workingRoot, ...outside.filter((path) => !above(path))],
    ignoredToo: true,
    isSure,
  };
}

function inDoubt(found: (string[] | undefined)[], { earlier }: Assessment): string[] {
  const sources = earlier.filter(
    ({ name, output }) => LISTERS.has(name) && output.to !== "conversation",
  );
  const words = sources.flatMap(({ argv, cwd }) => [
    cwd,
    ...argv.slice(1).map((word) => locate(cwd, word)),
  ]);
  return [...found.flatMap((paths) => paths ?? []), ...words].filter(isKnown);
}

function sourcesOf(run: Run): string[] | undefined {
  const args = parseArgs(run.argv.slice(1), { valued: VALUED });
  if (run.input.pipe && isAmong(run.name, FILTERS) && !has(args, "-o -l -r")) return [];
  const sources = LISTERS.get(run.name)?.(args, run);
  if (!sources?.every(isKnown)) return undefined;
  return (sources.length > 0 ? sources : ["."]).map((path) => locate(run.cwd, path));
}

/** `xargs rm < list`, `xargs -a list rm` and `while read f; do …; done < list`. */
function listsOf({ name, argv, input, cwd }: Run): (string[] | undefined)[] {
  const given = name === "xargs" && optionValue(parseArgs(argv, { valued: "-a" }), "-a --arg-file");
  const list = given || input.file;
  return list ? [listedIn([list], cwd)?.map((path) => locate(cwd, path))] : [];
}

function skipsIgnored({ name, argv }: Run): boolean {
  const args = parseArgs(argv);
  const listsAll = has(args, "-o --others") && !has(args, "--exclude-standard");
  return name === "git" && !listsAll && !has(args, "-i --ignored --no-index");
}
