const HIDDEN = "[redacted]";

const SECRET_WORD =
  /(?:passw(?:or)?d|passphrase|secret|token|(?:api|access|private|secret)key|credentials?)$|^(?:key|pass|pwd|pw)$/;
// `--password-stdin` and `KEY_FILE` are about a secret without holding one.
const ABOUT_A_SECRET =
  /^(?:file|path|dir|stdin|name|id|url|type|size|length|limit|count|format|helper|prompt|ttl|env)$/;

const QUOTED = String.raw`\\"[^"\\\n]*\\"|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|\$?'[^']*'`;
const BARE = String.raw`(?:\\[^"]|[^\s"'\\;&|<>()\x60])+`;
// A quote glued to a bare value belongs to it only if it closes within the same word.
const VALUE = String.raw`(?:${QUOTED}|${BARE})(?:(?![,}\]])(?:"[^"\s]+"|'[^'\s]+'|${BARE})){0,8}`;
const NAME = String.raw`(?<![\w.-])[\w.-]{1,80}`;

/** `NAME=`, `--flag `, `"key": ` and `key: `, each before the value that it names. */
const NAMING = new RegExp(
  String.raw`(${NAME})(?:=|\\?["'] ?: ?| = (?=["'])|(: (?=\S+$))|(?<=(?:^|\s)-[\w-]+)[ \t]+(?!-))`,
  "gm",
);

/** Each pattern's first group is kept, and the rest of the match is hidden. */
const SECRETS = [
  /((?<![\w+.-])[a-z][\w+.-]{0,30}:\/\/[^\s/:@"']{0,200}:)(?!\$)[^\s/"']{1,400}(?=@)/gi,
  /(\b(?:authorization|cookie|x-[\w-]{0,30}(?:key|token|secret)|api-?key|private-token)\\?["']? ?: ?\\?["']?(?:(?:bearer|basic|token|digest) +)?)(?!\$|(?:bearer|basic|token|digest) )[^\s"'\\][^"'\\\n]*/gi,
  /(https?:\/\/)(?=[\w-]{0,200}\d)[\w-]{20,200}(?=@)/g,
  /(\bbearer +)[\w.~+/-]{16,}=*/gi,
  /(\bcurl\b[^\n|;&]{0,500}?\s(?:-u ?|--user[ =])["']?[^\s:"']{0,200}:)(?!\$)[^\s"']+/g,
  /(\b(?:mysql\w*|mariadb)\b[^\n|;&]{0,500}?\s-p|\b(?:sshpass|docker login\b[^\n|;&]{0,500}?) -p ?|\bredis-cli\b[^\n|;&]{0,500}? -a )(?!["']?\$)(?:"[^"\n]*"|'[^'\n]*'|\S+)/g,
  /(\b(?:config|configure) set \S{0,200}(?:secret\w*|token|password) +)(?!["']?\$)\S+/gi,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[\s\S]*?(?=-----END|$)/g,
  /()(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|npm_(?![a-z]+_)|pypi-Ag|hf_(?![a-z]+_)|[sr]k_(?:live|test)_|whsec_|sk-(?=[\w-]{0,99}[\dA-Z])|xox[abeprs]-|AIza|ya29\.|SG\.|dop_v1_|shpat_)[\w.-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(hooks\.slack\.com\/services\/)[\w/]+/g,
];

/** Hides the secrets that a command plainly holds, and leaves all else as it was. */
export function redact(command: string): string {
  const text = SECRETS.reduce((rest, secret) => rest.replace(secret, `$1${HIDDEN}`), command);
  const valueAt = new RegExp(VALUE, "y");
  let result = "";
  let copied = 0;
  for (const { 0: naming, 1: name = "", 2: colon, index } of text.matchAll(NAMING)) {
    const startsLine = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, index - 40), index));
    if (index < copied || !namesASecret(name) || (colon && !startsLine)) continue;
    const start = index + naming.length;
    valueAt.lastIndex = start;
    const [value = ""] = valueAt.exec(text) ?? [];
    if (!holdsASecret(name, value)) continue;
    const [quote = ""] = /^\\?["']/.exec(value) ?? [];
    result += text.slice(copied, start) + quote + HIDDEN + quote;
    copied = start + value.length;
  }
  return result + text.slice(copied);
}

function namesASecret(name: string): boolean {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, "$1_$2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  if (name === "PWD" || words[0] === "no" || ABOUT_A_SECRET.test(words.at(-1) ?? "")) return false;
  return words.some((word) => SECRET_WORD.test(word));
}

function holdsASecret(name: string, value: string): boolean {
  const isReference = /^"?\$(?:\w+"?$|[{(]|$)/.test(value);
  // `sort --key=2,2n` and `sorted(rows, key=len)`.
  const isSortKey = /^(?:--)?key$/.test(name) && /^(?:[\d.,]{1,5}[a-z]?|len|lambda)$/.test(value);
  return !isReference && !isSortKey && !/^(?:["']{2}|=.*)?$/.test(value);
}
