import { has, optionValue, optionValues, parseArgs } from "../index.ts";
import { type ReadFilter, UNFOLLOWED } from "./filter.ts";
import { toRegExp } from "./pattern.ts";

const SUBSTITUTION =
  /(?:\/([^/]{0,200})\/ *)?\bs([^\w\s])((?:\\.|[^\\]){0,200}?)\2((?:\\.|[^\\]){0,200}?)\2(\w*)/g;
const MAX_SCRIPT = 2000;

/** sed, and `perl -pe`. Of a script, only the substitutions are followed. */
export const sed: ReadFilter = (words, name) => {
  const args = parseArgs(words, { valued: "-e --expression", joined: "-i" });
  if (has(args, "-i --in-place")) return undefined;
  const script = optionValues(args, "-e --expression").join("\n") || `${args.operands.shift()}`;
  if (script.length > MAX_SCRIPT) return { paths: args.operands, edit: UNFOLLOWED };
  const isBasic = name !== "perl" && !has(args, "-E -r --regexp-extended");
  const printsAll = !has(args, "-n --quiet") || script.replace(SUBSTITUTION, "").includes("p");

  const edit = (line: string): string => {
    let [text, printed] = [line, ""];
    for (const [, address = "", , from = "", to = "", flags = ""] of script.matchAll(
      SUBSTITUTION,
    )) {
      const pattern = toRegExp(from, isBasic, flags.toLowerCase().replace(/[^gi]/g, ""));
      if (!pattern?.test(text) || !toRegExp(address, isBasic)?.test(text)) continue;
      text = text.replace(pattern, to.replace(/\\(?=\d)|(?=&)/g, "$"));
      if (flags.includes("p")) printed += text;
    }
    return printsAll ? text : printed;
  };
  return { paths: args.operands, edit };
};

function firstField(separator: string | RegExp): (line: string) => string {
  return (line) => line.split(separator)[0] ?? "";
}

export const cut: ReadFilter = (words) => {
  const args = parseArgs(words, { valued: "-d --delimiter -f --fields" });
  const isFirst = optionValue(args, "-f --fields") === "1" && !has(args, "--complement");
  const separator = optionValue(args, "-d --delimiter") ?? "\t";
  return { paths: args.operands, edit: isFirst ? firstField(separator) : UNFOLLOWED };
};

/** A field that is only measured or tested. */
const FIELD_NOT_SHOWN = /length ?\(\$\w+\)|(?<=if ?)\(\$\d\)|\$\d *(?:[=!]=|\?|~)/g;
const WHOLE_LINE = /print *[;}]|\} *1/;

export const awk: ReadFilter = (words) => {
  const args = parseArgs(words, { valued: "-F -v" });
  const [program = "", ...paths] = args.operands;
  const actions = program.slice(program.indexOf("{")).replace(FIELD_NOT_SHOWN, "");
  if (/sub\(\/=\.[*+]/.test(actions)) return { paths, edit: firstField("=") };
  const masks = /\$2 *= *"/.test(actions);
  const showsMore = !program.includes("{") || /\$[^1]/.test(actions) || WHOLE_LINE.test(actions);
  if (showsMore && !masks) return { paths, edit: UNFOLLOWED };
  const separator = optionValue(args, "-F") ?? /FS ?= ?"(.)"/.exec(program)?.[1] ?? /\s/;
  return masks || actions.includes("$1") ? { paths, edit: firstField(separator) } : undefined;
};

export const jq: ReadFilter = (words) => {
  const isPreset = (at: number): boolean => words[at]?.startsWith("--arg") ?? false;
  const own = words.filter((_, at) => !isPreset(at - 1) && !isPreset(at - 2));
  const args = parseArgs(own.slice(/^e(?:val)?$/.test(`${own[0]}`) ? 1 : 0));
  const [filter = "", ...paths] = args.operands;
  const last = filter.slice(filter.lastIndexOf("|") + 1).trim();
  const showsShape = /^(?:keys\w*(?:\[\])?|length|type|empty|has\(.*\))$/.test(last);
  return showsShape || has(args, "-i") ? undefined : { paths, edit: UNFOLLOWED };
};
