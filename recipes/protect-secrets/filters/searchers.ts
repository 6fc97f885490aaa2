import { BELOW, isKnown } from "../../../src/base/index.ts";
import {
  type Args,
  has,
  optionValues,
  parseArgs,
  readParameters,
} from "../../../src/shell/index.ts";
import type { Reach, ReadFilter } from "./filter.ts";
import { toRegExp } from "./filter.ts";

// A long flag here also stands for its start: --exclude-dir for --exclude.
const VALUED = `-e --regexp -f --file -m --max-count -A -B -C --context --include --exclude \
--exclude-dir -g --glob --iglob -t --type -d --max-depth`;
const QUIET = `-q --quiet --silent -c --count-matches -l --name-only --files-with-matches \
--files-without-match`;

/** grep and the like, `git grep`, ripgrep, ag and ack. */
export const search: ReadFilter = (words, name, isPiped) => {
  const isGrep = name.endsWith("grep");
  const args = parseArgs(words, { valued: isGrep ? VALUED : `${VALUED} -r -T -M --sort` });
  if (has(args, isGrep ? `${QUIET} -L` : QUIET)) return undefined;
  const given = optionValues(args, "-e --regexp");
  const patterns = given.length > 0 || has(args, "-f") ? given : args.operands.splice(0, 1);
  const pattern = patternOf(patterns, name, args);

  const hasPaths = args.operands.length > 0;
  const byItself = name === "git grep" || (!isGrep && (hasPaths || !isPiped));
  const isRecursive =
    byItself || (isGrep && (has(args, "-r -R --recursive") || words.includes("recurse")));
  const paths = hasPaths || !isRecursive ? args.operands : ["."];
  // With a pattern that is not known, only a file that is asked for by name counts.
  if (!pattern) return { paths };

  const onlyMatches = (line: string): string => `${line.match(pattern) ?? ""}`;
  const showsName = (isRecursive || paths.length > 1) && !has(args, "-h --no-filename");
  const number = has(args, "-n --line-number") ? "1:" : "";
  return {
    paths,
    selects: (line) => line.search(pattern) < 0 === has(args, "-v --invert-match"),
    edit: has(args, "-o --only-matching") ? onlyMatches : undefined,
    showsContext: has(args, "-A -B -C --context"),
    reach: isRecursive ? reachOf(name, args) : undefined,
    labels: (path) => (showsName && path ? `${path}:` : "") + number,
  };
};

function patternOf(patterns: string[], name: string, args: Args): RegExp | undefined {
  if (patterns.length === 0 || !patterns.every(isKnown)) return undefined;
  const isFixed = name === "fgrep" || has(args, "-F --fixed-strings");
  const isExtended = isFixed || has(args, "-E -P --extended-regexp --perl-regexp");
  const isBasic = /\bgrep$/.test(name) && !isExtended;
  const source = patterns
    .map((text) => (isFixed ? text.replace(/[^\w\s<>]/g, "\\$&") : text))
    .map((text) => (has(args, "-w --word-regexp") ? `\\b${text}\\b` : text))
    .join(isBasic ? "\\|" : "|");
  const isSmart = (name === "ag" || has(args, "-S --smart-case")) && !/[A-Z]/.test(source);
  return toRegExp(source, isBasic, isSmart || has(args, "-i --ignore-case") ? "gi" : "g");
}

function reachOf(name: string, args: Args): Reach {
  const unrestricted =
    args.options.filter(([flag]) => flag === "-u").length * (name === "ag" ? 2 : 1);
  const trackedOnly = name === "git grep" && !has(args, "--no-index --untracked");
  const seesAll = name.endsWith("grep") && !has(args, "--untracked");
  return {
    globs: [
      ...optionValues(args, "-g --glob --iglob --include"),
      ...optionValues(args, "--exclude-dir").map((glob) => `!${glob}`),
      ...optionValues(args, "-t --type").map((type) => `*.${type}`),
    ],
    hidden: name.endsWith("grep") || unrestricted > 1 || has(args, "--hidden -."),
    ignored: seesAll || unrestricted > 0 || has(args, "--no-ignore-vcs"),
    trackedOnly,
    maxDepth: Number(optionValues(args, "--max-depth")[0] ?? Infinity),
    followsLinks: has(args, "-R -L --follow --dereference-recursive"),
  };
}

/** PowerShell's Select-String, and findstr. */
export const selectString: ReadFilter = (words) => {
  const { has: isOn, named, positional } = readParameters(words);
  if (isOn("-quiet")) return undefined;
  // -Pattern reads as a switch, so its value is the first by position, unless it is named later.
  const flag = words.findIndex((word) => /^-patt/i.test(word));
  const text = (flag < 0 ? positional[0] : words[flag + 1]) ?? "";
  const pattern = toRegExp(text.replace(/[, ]/g, "|"), false, "i");
  const paths = [...named("path literalpath"), ...positional.filter((word) => word !== text)];
  // A recursive listing that is piped in stands as `folder/BELOW`, with any name pattern after it.
  const listings = paths.flatMap((list) => list.split(",")).map((path) => path.split(`/${BELOW}`));
  const globs = listings.flatMap(([, name]) => name?.slice(1) || []);
  return {
    paths: listings.map(([path = ""]) => path),
    reach: { globs, hidden: true, ignored: true },
    selects: (line) => !pattern || pattern.test(line) !== isOn("-notmatch"),
  };
};
