import { hasKeyword } from "./shape.ts";

// Secrets known by the name that they are given: `TOKEN=…`, `--password …`, `"apiKey": …`.

const SECRET_WORD =
  /(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|private|secret|master|signing|encryption)key|(?:ssh|db|store|key)pass)$|^(?:key|pass|pwd|pw)$/;
const KEYWORDS = "pass secret token credential key pw";
// `--password-stdin` and `KEY_FILE` are about a secret without holding one.
const ABOUT_A_SECRET =
  /^(?:file|path|dir|stdin|name|id|url|type|size|length|limit|count|format|helper|prompt|ttl|env)$/;

const QUOTED = String.raw`\\"[^"\\\n]*\\"|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|\$?'[^']*'`;
const BARE = String.raw`(?:\\[^"]|[^\s"'\\;&|<>()\x60])+`;
// A quote glued to a bare value belongs to it only if it closes within the same word.
const VALUE = String.raw`(?:${QUOTED}|${BARE})(?:(?![,}\]])(?:"[^"\s]+"|'[^'\s]+'|${BARE})){0,8}`;
const NAME = String.raw`(?<![\w.-])[\w.-]{1,80}`;
const LINE_OF_A_FILE = String.raw`(?::| =) (?=[^\s(]{1,400}(?: +#.*)?$)`;
const AFTER_A_FLAG = String.raw`(?<=(?:^|\s)-[\w-]+)(?:[ \t]|\\\n)+(?![-\s\\])`;

/** A name, and what parts it from its value. */
const NAMING = new RegExp(
  String.raw`(${NAME})(?:=|\\?["'] ?: ?| = (?=["'])|(${LINE_OF_A_FILE})|(${AFTER_A_FLAG}))`,
  "gm",
);
/** The opening quote of one whole `"NAME=a value"`, as opposed to that of a script. */
const OPENS_A_SETTING = /(?:^|\s)(?:-e|--env|--build-arg|echo|export)[ =](["'])$/;

export function hideNamedValues(text: string, hidden: string): string {
  if (!hasKeyword(text, KEYWORDS)) return text;
  let result = "";
  let copied = 0;
  for (const { 0: naming, 1: name = "", 2: inFile, 3: isFlag, index } of text.matchAll(NAMING)) {
    if (index < copied || !namesASecret(name, Boolean(isFlag))) continue;
    const before = /.*$/.exec(text.slice(Math.max(0, index - 200), index))?.[0] ?? "";
    // In git's formats, `%(trailers:key=Name)` picks a trailer.
    if (before.endsWith("trailers:")) continue;
    if (inFile && !/^[ \t-]*$/.test(before)) continue;
    const start = index + naming.length;
    const value = valueAt(text, start, name, before + naming);
    if (!holdsASecret(name, value)) continue;
    const [quote = ""] = /^\\?["']/.exec(value) ?? [];
    result += text.slice(copied, start) + quote + hidden + quote;
    copied = start + value.length;
  }
  return result + text.slice(copied);
}

/** `line` is what stands before the value on its line. */
function valueAt(text: string, start: number, name: string, line: string): string {
  // In `grep 'token=' src` the quote closes a word, and what follows is no value.
  const [, quote] = /^(["'])(?:[\s;&|)]|$)/.exec(text.slice(start, start + 2)) ?? [];
  if (quote && line.split(quote).length % 2 === 0) return "";

  const isSetting = line.endsWith(`${name}=`) && name === name.toUpperCase();
  const opening = isSetting && OPENS_A_SETTING.exec(line.slice(0, -name.length - 1))?.[1];
  const whole = opening ? String.raw`[^"'\\\n]+(?=${opening})|` : "";
  const pattern = new RegExp(whole + VALUE, "y");
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0] ?? "";
}

export function namesASecret(name: string, isFlag: boolean): boolean {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1_$2").replace(/(KEY|SECRET)S$/, "$1");
  const words = spaced.toLowerCase().match(/[a-z]+/g) ?? [];
  if (name === "PWD" || words[0] === "no" || ABOUT_A_SECRET.test(words.at(-1) ?? "")) return false;
  // The word after `--passWithNoTests` is not its value.
  return words.slice(isFlag ? -1 : 0).some((word) => SECRET_WORD.test(word));
}

function holdsASecret(name: string, value: string): boolean {
  const isReference = /^"?\$(?:\w+"?$|\(|\{(?!\w+:?[-=][^$}])|$)/.test(value);
  // `sort --key=2,2n`, `sorted(rows, key=str.lower)` and `<li key={id}>`.
  const isOtherKey =
    /^(?:--)?key$/.test(name) &&
    /^(?:[\d.,]{1,5}[a-z]?|len|lambda|[a-z]+(?:\.[a-z]+)+,?|\{.*)$/.test(value);
  return (
    !isReference && !isOtherKey && !/^(?:["']{2}|=.*|%s(?:\\n.*)?|yes|no|true|false)?$/i.test(value)
  );
}
