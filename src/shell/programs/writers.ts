import { baseName } from "../../base/paths.ts";
import { has, optionValue, optionValues, parseArgs } from "../syntax/args.ts";
import { byName } from "../table.ts";
import { type Program, under, writes } from "./program.ts";

// Programs that put their output in a file.

function writesOperands(valued = ""): Program {
  return (words) => writes(parseArgs(words, { valued }).operands);
}

/** `uniq in out` */
function writesSecondOperand(valued: string, whole = false): Program {
  return (words) => writes(parseArgs(words, { valued, whole }).operands.slice(1, 2));
}

/** `others` are more options with a value, and `usual` is the file written when none is named. */
function writesOption(names: string, others = "", usual?: string): Program {
  return (words) => {
    const paths = optionValues(parseArgs(words, { valued: `${names} ${others}` }), names);
    return writes(paths.length === 0 && usual ? [usual] : paths.filter((path) => path !== "-"));
  };
}

/** For programs whose options are not getopt's. */
function writesWordAfter(option: RegExp): Program {
  return (words) => writes(words.filter((_, at) => option.test(words[at - 1] ?? "")));
}

const tee: Program = (words) => {
  const args = parseArgs(words);
  return writes(args.operands, { append: has(args, "-a --append") });
};

const dd: Program = (words) =>
  writes(words.filter((word) => word.startsWith("of=")).map((word) => word.slice("of=".length)));

const curl: Program = (words) => {
  const args = parseArgs(words, {
    valued:
      "-o --output --output-dir -D --dump-header -c --cookie-jar -H -d -X -u -F -A -w -b -e -m -T -x",
  });
  const urls = args.operands.filter((word) => word.includes("://"));
  const remoteNames = has(args, "-O --remote-name")
    ? urls.map((url) => baseName(url.split("?")[0] ?? ""))
    : [];
  const folder = optionValue(args, "--output-dir");
  const bodies = [...optionValues(args, "-o --output"), ...remoteNames].filter(
    (path) => path !== folder,
  );
  const paths = [
    ...bodies.map((path) => (folder ? `${folder}/${path}` : path)),
    ...optionValues(args, "-D --dump-header -c --cookie-jar"),
  ];
  return writes(paths.filter((path) => path !== "-"));
};

const history: Program = (words) => {
  const args = parseArgs(words, { valued: "-d" });
  return has(args, "-w -a") ? writes(args.operands.slice(0, 1), { append: !has(args, "-w") }) : [];
};

const tar: Program = ([first = "", ...rest]) => {
  const valued = "-f --file -C --directory -T -X --exclude";
  // The first word is a group of options, with or without its dash.
  const args = parseArgs([first.startsWith("-") ? first : `-${first}`, ...rest], { valued });
  const archives = optionValues(args, "-f --file").filter((path) => path !== "-");
  return has(args, "-c --create") ? writes(archives) : [];
};

/** A program that downloads settings to its operand, or else to its usual file. */
function pulls(usual: string, valued: string): Program {
  return (words) => writes([parseArgs(words, { valued }).operands[0] ?? usual]);
}

const VERCEL_VALUED = "--environment --git-branch --cwd -t --token -S --scope -A -Q --id";

/** dotenv-vault takes an environment, then a file. */
const pullsEnvironment: Program = (words) => {
  const [environment = "development", file] = parseArgs(words, { valued: "-m" }).operands;
  return writes([file ?? (environment === "development" ? ".env" : `.env.${environment}`)]);
};

const doppler: Program = (words) =>
  writes(parseArgs(words, { valued: "--format -p --project -c --config -t --token" }).operands);

export const WRITERS = byName<Program>([
  ["tee gtee sponge", tee],
  ["shred gshred", writesOperands("-n --iterations -s --size")],
  ["truncate gtruncate", writesOperands("-s --size -r --reference")],
  ["dd gdd", dd],
  ["sort gsort", writesOption("-o --output", "-k -t")],
  ["shuf gshuf iconv base64 gpg age sops pandoc", writesOption("-o --output", "-f -t -r -i")],
  ["uniq guniq", writesSecondOperand("-f --skip-fields -s --skip-chars -w --check-chars")],
  ["xxd", writesSecondOperand("-c -g -l -s -o -n", true)],
  ["curl", curl],
  ["wget", writesOption("-O --output-document -o --output-file")],
  ["openssl", writesWordAfter(/^-(?:key)?out$/)],
  ["find gfind", writesWordAfter(/^-f(?:print[0f]?|ls)$/)],
  ["history", history],
  ["tar gtar bsdtar", tar],
  ["vercel vc", under("env pull", pulls(".env.local", VERCEL_VALUED))],
  ["eas eas-cli", under("env:pull", writesOption("--path", "", ".env.local"))],
  ["dotenv-vault", under("pull", pullsEnvironment)],
  ["doppler", under("secrets download", doppler)],
  ["infisical", under("export", writesOption("--output-file"))],
  ["op", writesOption("-o --out-file", "-i")],
]);
