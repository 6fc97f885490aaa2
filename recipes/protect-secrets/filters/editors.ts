import { has, optionValue, optionValues, parseArgs } from "../../../src/shell/index.ts";
import { type Filter, type ReadFilter, toRegExp, UNFOLLOWED } from "./filter.ts";

const SUBSTITUTION =
  /(?:\/([^/]{0,200})\/ *)?\bs([^\w\s])((?:\\.|[^\\]){0,200}?)\2((?:\\.|[^\\]){0,200}?)\2(\w*)/g;
const MAX_SCRIPT = 2000;

/** sed, and Perl or Ruby with -p or -n. Of a script, only the substitutions are followed. */
export const sed: ReadFilter = (words, name) => {
  const args = parseArgs(words, { valued: "-e --expression", joined: "-i" });
  if (has(args, "-i --in-place")) return undefined;
  const given = optionValues(args, "-e --expression");
  const script = (given.length > 0 ? given : args.operands.splice(0, 1)).join("\n");
  const isBasic = name.endsWith("sed") && !has(args, "-E -r --regexp-extended");
  const printsAll = !has(args, "-n --quiet");
  if (script.length > MAX_SCRIPT || /\bp|\dp/.test(script.replace(SUBSTITUTION, ""))) {
    const [, address] = (!printsAll && /^\/([^/]*)\/ *p$/.exec(script)) || [];
    return { paths: args.operands, selects: matching(address, isBasic), edit: UNFOLLOWED };
  }
  if (!name.endsWith("sed") && script.includes("print")) return { paths: args.operands };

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
  return {
    paths: args.operands,
    edit,
    selects: printsAll ? undefined : (line) => edit(line) !== "",
  };
};

function matching(address: string | undefined, isBasic: boolean): Filter["selects"] {
  const pattern = address && toRegExp(address, isBasic);
  return pattern ? (line) => pattern.test(line) : undefined;
}

function firstField(separator: string | RegExp): (line: string) => string {
  return (line) => line.split(separator)[0] ?? "";
}

export const cut: ReadFilter = (words) => {
  const args = parseArgs(words, { valued: "-d --delimiter -f --fields" });
  const isFirst = optionValue(args, "-f --fields") === "1" && !has(args, "--complement");
  const separator = optionValue(args, "-d --delimiter") ?? "\t";
  return { paths: args.operands, edit: isFirst ? firstField(separator) : UNFOLLOWED };
};

/** A filter that prints the environment is taken to read this file. */
const ENVIRONMENT = "/proc/self/environ";
/** `env.NAME`, `$ENV["NAME"]` and yq's `env(NAME)`, but not the field in `.env` or `{name, env}`. */
const JQ_VARIABLE = /(?<![\w.$-])(?:env|\$ENV)\b(?! ?[:,}])(?:(?:\.|\["|\()(\w+))?/g;
/** Any string but the name in `$ENV["NAME"]`. */
const JQ_STRING = /(?<=(?:env|ENV)\[)("\w+")|"[^"]*"/g;
const AWK_VARIABLE = /\bENVIRON\[(?:"(\w+)")?/g;

/** Adds the variables that a script names to its filter. Without a name, it takes them all. */
function withVariables(filter: Filter, script: string, variable: RegExp): Filter {
  const names = Array.from(script.matchAll(variable), ([, name = ""]) => name);
  const paths = names.includes("") ? [...filter.paths, ENVIRONMENT] : filter.paths;
  return { ...filter, paths, variables: names.filter(Boolean) };
}

/** A field that is only measured or tested. */
const FIELD_NOT_SHOWN = /length ?\(\$\w+\)|(?<=if ?)\(\$\d\)|\$\d *(?:[=!]=|\?|~)/g;
const WHOLE_LINE = /print *[;}]|\} *1/;

export const awk: ReadFilter = (words) => {
  const args = parseArgs(words, { valued: "-F -v" });
  const [program = "", ...paths] = args.operands;
  const actions = program.slice(program.indexOf("{")).replace(FIELD_NOT_SHOWN, "");
  if (/sub\(\/=\.[*+]/.test(actions)) return { paths, edit: firstField("=") };
  if (/print[^;}]{0,200}ENVIRON/.test(actions)) {
    return withVariables({ paths, edit: UNFOLLOWED }, actions, AWK_VARIABLE);
  }
  const masks = /\$2 *= *"/.test(actions);
  const showsMore = !program.includes("{") || /\$[^1]/.test(actions) || WHOLE_LINE.test(actions);
  const [, address] = /^\/([^/]*)\/ *(?:\{[^{}]*\})?$/.exec(program) ?? [];
  const [, key] = /^\$1 *== *"(\w+)" *(?:\{[^{}]*\})?$/.exec(program) ?? [];
  const selects = matching(address ?? (key && `^\\s*${key}`), false);
  if (showsMore && !masks) return { paths, selects, edit: UNFOLLOWED };
  const separator = optionValue(args, "-F") ?? /FS ?= ?"(.)"/.exec(program)?.[1] ?? /\s/;
  return masks || actions.includes("$1") ? { paths, edit: firstField(separator) } : undefined;
};

/** Of a string, only what it interpolates is code. */
function interpolatedIn(string: string, name: string | undefined): string {
  return name ?? string.match(/\\\([^()]*/g)?.join(" ") ?? "";
}

export const jq: ReadFilter = (words) => {
  const isPreset = (at: number): boolean => words[at]?.startsWith("--arg") ?? false;
  const own = words.filter((_, at) => !isPreset(at - 1) && !isPreset(at - 2));
  const args = parseArgs(own.slice(/^e(?:val)?$/.test(`${own[0]}`) ? 1 : 0));
  const [filter = "", ...paths] = args.operands;
  const last = filter.slice(filter.lastIndexOf("|") + 1).trim();
  const showsShape = /^(?:keys\w*(?:\[\])?|length|type|empty|has\(.*\))$/.test(last);
  if (showsShape || has(args, "-i")) return undefined;
  const code = has(args, "-f --from-file") ? "" : filter.replace(JQ_STRING, interpolatedIn);
  return withVariables({ paths, edit: UNFOLLOWED }, code, JQ_VARIABLE);
};
