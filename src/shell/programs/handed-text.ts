import { singleQuoted } from "../../base/text.ts";
import { optionValues, parseArgs } from "../syntax/args.ts";
import { type GitLine, readGitWords } from "../syntax/git-line.ts";
import { byName, isAmong } from "../table.ts";
import type { Run } from "../types.ts";
import { readAwk } from "./awk.ts";
import { readSed } from "./editors.ts";

/** The text that a program hands to a shell on the way, while it does work of its own. */
type HandsText = (run: Pick<Run, "argv" | "variables">) => string[];

const GIT_VARIABLES =
  "GIT_SSH_COMMAND GIT_EDITOR GIT_SEQUENCE_EDITOR GIT_PAGER GIT_EXTERNAL_DIFF EDITOR VISUAL PAGER";
const GIT_SETTING =
  /^(?:core\.(?:sshcommand|editor|pager|fsmonitor)|sequence\.editor|diff\.external|pager\..*)$/;

function fromVariables(names: string): HandsText {
  return ({ variables }) => names.split(" ").flatMap((name) => variables[name] ?? []);
}

function valuesOf(names: string, words: readonly string[]): string[] {
  return optionValues(parseArgs(words, { valued: names }), names);
}

/** What follows a prefix, in those texts that start with it. */
function after(prefix: RegExp, texts: readonly string[]): string[] {
  return texts.filter((text) => prefix.test(text)).map((text) => text.replace(prefix, ""));
}

function gitCommands({ subcommand, args, config }: GitLine): string[] {
  const alias = after(/^!/, [config.get(`alias.${subcommand.toLowerCase()}`) ?? ""]);
  if (alias.length > 0) return [[...alias, ...args.map(singleQuoted)].join(" ")];
  if (subcommand === "rebase") return valuesOf("-x --exec", args);
  if (subcommand === "difftool") return valuesOf("-x --extcmd", args);
  if (isAmong(subcommand, "fetch pull clone push ls-remote")) {
    return valuesOf("--upload-pack --receive-pack", args);
  }
  const [verb, ...rest] = parseArgs(args, { ordered: true }).operands;
  const command = parseArgs(rest, { ordered: true }).operands;
  if (subcommand === "bisect" && verb === "run") return [command.map(singleQuoted).join(" ")];
  return subcommand === "submodule" && verb === "foreach" ? [command.join(" ")] : [];
}

const git: HandsText = (run) => {
  const line = readGitWords(run.argv.slice(1), ".", run.variables);
  const settings = [...line.config].filter(([key]) => GIT_SETTING.test(key));
  const helpers = after(/^!/, [line.config.get("credential.helper") ?? ""]);
  const texts = [
    ...fromVariables(GIT_VARIABLES)(run),
    ...settings.map(([, text]) => text),
    ...helpers,
    ...gitCommands(line),
  ];
  return texts.map((text) =>
    line.folder === "." ? text : `cd ${singleQuoted(line.folder)} || exit\n${text}`,
  );
};

const tar: HandsText = ({ argv }) => [
  ...valuesOf("--to-command -I --use-compress-program", argv),
  ...after(/^exec=/, valuesOf("--checkpoint-action", argv)),
];

export const HANDS_TEXT = byName<HandsText>([
  ["git", git],
  ["awk gawk mawk nawk", ({ argv }) => readAwk(argv.slice(1)).commands],
  ["sed gsed", ({ argv }) => after(/^[\d$]*e +/, readSed(argv.slice(1)).scripts)],
  ["tar gtar", tar],
  ["rsync", (run) => [...valuesOf("-e --rsh", run.argv), ...fromVariables("RSYNC_RSH")(run)]],
  ["ssh scp sftp", ({ argv }) => after(/^(?:Proxy|Local)Command[= ]/i, valuesOf("-o", argv))],
  ["ex vi vim nvim", ({ argv }) => after(/^[+:]?(?:silent ?)?!/, argv)],
  ["sqlite3", ({ argv }) => after(/^\.(?:shell|system) /, argv)],
  ["psql", ({ argv }) => after(/^\\! ?/, argv)],
  ["man", fromVariables("MANPAGER PAGER")],
  ["crontab", fromVariables("EDITOR VISUAL")],
]);
