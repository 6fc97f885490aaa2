import { dirname, join } from "node:path";
import { remembered } from "../base/collections.ts";
import { readIfAble, realDisk } from "../base/files.ts";
import { git } from "../base/git.ts";
import { findGitTree } from "../base/git-tree.ts";
import type { Environment } from "../base/programs.ts";
import { excerpt } from "../base/text.ts";
import { isTemplate } from "./files.ts";
import { placeholderOf } from "./mask.ts";
import type { NamedValue } from "./values.ts";
import { isSecretName } from "./values.ts";

// What the agent may see of an env file: its names, and the values that are plainly harmless.

const MAX_SHOWN = 200;
/** A name with both cases and a digit may be the last line of a key, which ends in `=` too. */
const LINE =
  /^\s*(?:export +)?([A-Z_][A-Z\d_]{0,79}|[a-z_][a-z\d_]{0,39}|[A-Za-z_]{1,40}) *= *(?!=)(.*)$/;
const SWITCH =
  /^(?:true|false|yes|no|on|off|enabled|disabled|none|null|development|dev|production|prod|staging|test|local|trace|debug|info|warn|warning|error)?$/i;
const SMALL_NUMBER = /^\d{1,5}(?:\.\d{1,3})?(?:ms|[smhd])?$/;
const LOCAL_HOST =
  /^(?:[a-z+]{2,20}:\/\/)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[?::1\]?|host\.docker\.internal)(?::\d{1,5})?(?:\/(?:[a-z_-]{0,16}|v?\d{1,2})){0,4}$/;

export interface EnvSetting extends NamedValue {
  line: string;
  /** Nothing follows the value on its line, not even a comment. */
  isAlone: boolean;
}

/** Without comments, lines that cannot be parsed, and the further lines of a long value. */
export function envSettings(text: string): EnvSetting[] {
  let openQuote = "";
  return text.split(/\r?\n/).flatMap((line) => {
    const [, name, rest = ""] = (!openQuote && LINE.exec(line.trimEnd())) || [];
    if (openQuote && line.includes(openQuote)) openQuote = "";
    if (name === undefined) return [];
    const [quote] = /^["'`]/.exec(rest) ?? [];
    const end = quote ? rest.indexOf(quote, 1) : rest.search(/(?:^|\s)#|$/);
    if (quote && end < 0) openQuote = quote;
    const value = end < 0 ? rest : rest.slice(quote ? 1 : 0, end).trim();
    return { name, value, line, isAlone: end + (quote ? 1 : 0) === rest.length };
  });
}

/** Gives the test for whether a value in this env file is harmless. */
export function harmlessIn(path: string, env: Environment): (setting: NamedValue) => boolean {
  const templates = remembered((folder) => templateSettings(folder, env));
  return ({ name, value }) => {
    const isPlain = SMALL_NUMBER.test(value)
      ? !isSecretName(name) && !/pin$|code$|otp/i.test(name)
      : SWITCH.test(value) || LOCAL_HOST.test(value);
    return (
      isPlain ||
      templates(dirname(path)).some((setting) => setting.name === name && setting.value === value)
    );
  };
}

/** As they were committed, since a real value may just have been pasted into one. */
export function templateSettings(folder: string, env: Environment): EnvSetting[] {
  const hasGit = findGitTree(folder) !== undefined;
  const names = realDisk
    .list(folder)
    .map(({ name }) => name)
    .filter(
      (name) =>
        /^\.?env\b|\.env\b|^\.dev\.vars/i.test(name) &&
        isTemplate(`/${name}`) &&
        !/\.[jt]s$/.test(name),
    );
  return names.flatMap((name) =>
    envSettings(
      (hasGit
        ? git(folder, ["cat-file", "blob", `HEAD:./${name}`], env)
        : readIfAble(join(folder, name))) ?? "",
    ),
  );
}

export function withValuesHidden(
  text: string,
  isHarmless: (setting: NamedValue) => boolean,
): string {
  const settings = envSettings(text);
  const lines = settings
    .slice(0, MAX_SHOWN)
    .map(
      (each) =>
        `${each.name}=${isHarmless(each) ? excerpt(each.value, 200) : placeholderOf(each.name)}`,
    );
  return [
    ...lines,
    ...(settings.length > MAX_SHOWN ? [`and ${settings.length - MAX_SHOWN} more`] : []),
  ].join("\n");
}
