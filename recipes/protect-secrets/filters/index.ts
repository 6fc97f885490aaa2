import { locate } from "../../../src/base/index.ts";
import {
  type Args,
  byName,
  isAmong,
  type Output,
  optionValue,
  parseArgs,
  type Run,
} from "../../../src/shell/index.ts";
import { awk, cut, jq, sed } from "./editors.ts";
import { type ReadFilter, UNFOLLOWED } from "./filter.ts";
import { search, selectString } from "./searchers.ts";

// What programs print, and what they make of the text that they read.
//

export { type Origins, outputsOf } from "./code.ts";
export type { Filter, Reach } from "./filter.ts";
export { toRegExp } from "./filter.ts";
export { printsToken } from "./tokens.ts";

/** A program that prints its files in some other form, unless it is given one of these flags. */
function reshapes(quiet?: string): ReadFilter {
  return (paths) =>
    paths.some((word) => isAmong(word, quiet)) ? undefined : { paths, edit: UNFOLLOWED };
}

const openssl: ReadFilter = (words, ...rest) => {
  if (words[0] === "enc") return reshapes("-out")(words, ...rest);
  if (!isAmong(words[0], "base64 rsa ec pkey pkcs8 pkcs12")) return undefined;
  // -text prints the key's numbers, even with -noout.
  const quiet = words.includes("-text") ? "-pubin" : "-noout -pubout -nokeys";
  const paths = words.filter((_, at) => words[at - 1] !== "-out");
  return reshapes(quiet)(paths, ...rest);
};

const sortArgs = (words: string[]): Args => parseArgs(words, { valued: "-o --output -k -t" });

/** Where a run's text goes: some programs take a file to write in place of their output. */
export function outputOf({ name, argv, cwd, output }: Run): Output {
  const words = argv.slice(1);
  const file =
    (name === "sort" && optionValue(sortArgs(words), "-o --output")) ||
    (name === "openssl" && words.find((_, at) => words[at - 1] === "-out"));
  return file && file !== "-" ? { to: "file", path: locate(cwd, file) } : output;
}

const git: ReadFilter = (words, _name, isPiped) => {
  if (words.includes("grep"))
    return search(words.slice(words.indexOf("grep") + 1), "git grep", isPiped);
  if (words.includes("--no-index")) return { paths: words };
  const inCommits = words.flatMap((word) => word.split(":")[1] ?? []);
  return words.includes("show") ? { paths: inCommits } : undefined;
};

const python: ReadFilter = (paths) => (paths.includes("json.tool") ? { paths } : undefined);

const perl: ReadFilter = (words, ...rest) =>
  /^-\w*[np]/.test(`${words[0]}`) ? sed(words, ...rest) : undefined;

const diff: ReadFilter = (words, ...rest) => {
  const filter = reshapes("-q -rq -qr --brief")(words, ...rest);
  const isRecursive = words.some((word) => /^-\w*r|^--recursive/.test(word));
  const globs = words.flatMap(
    (word, at) => /^--exclude=(.*)/.exec(word)?.[1] ?? (words[at - 1] === "-x" ? word : []),
  );
  const reach = { globs: globs.map((glob) => `!${glob}`), hidden: true, ignored: true };
  return filter && isRecursive ? { ...filter, reach } : filter;
};

const selectObject: ReadFilter = (words) =>
  words.some((word) => /^(?:name|key)$/i.test(word)) ? undefined : { paths: [] };

export const FILTERS = byName<ReadFilter>([
  ["cat gcat head ghead tail gtail less more tac uniq bat batcat type", (paths) => ({ paths })],
  ["get-content gc where-object where sort-object", (paths) => ({ paths })],
  ["tee envsubst out-string out-host format-table ft format-list fl", () => ({ paths: [] })],
  ["select-object select", selectObject],
  [
    "nl rev od xxd hexdump strings base64 paste fold fmt pr expand unexpand join base32 shuf column comm iconv zcat",
    reshapes(),
  ],
  ["tr", (words) => ({ paths: [], edit: words[0] === "-d" ? undefined : UNFOLLOWED })],
  ["gzip", (paths) => (paths.includes("-c") ? { paths, edit: UNFOLLOWED } : undefined)],
  ["sort", (words) => ({ paths: sortArgs(words).operands })],
  ["diff sdiff", diff],
  ["grep ggrep egrep fgrep rg ag ack", search],
  ["select-string sls findstr", selectString],
  ["sed gsed", sed],
  ["awk gawk mawk", awk],
  ["jq yq", jq],
  ["cut", cut],
  ["openssl", openssl],
  ["git", git],
  ["python python3", python],
  ["perl ruby", perl],
]);
