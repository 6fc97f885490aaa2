import { isTemplate } from "../files.ts";
import { handedOverSecrets } from "./handed-over.ts";
import { hideNamedValues } from "./named-values.ts";
import { hasKeyword, type Shape } from "./shape.ts";

// Hides secrets in text that is stored.

const HIDDEN = "[redacted]";

const HEADER = String.raw`(?:authorization|cookie|x-[\w-]{0,30}(?:key|token|secret)|api-?key|private-token)`;
const SCHEME = "(?:bearer|basic|token|digest) +";
const HEADER_VALUE = String.raw`(?!\$|${SCHEME})[^\s"'\\][^"'\\\n]*`;
const HEADER_KEYWORDS = "authorization cookie key token secret";

/** Secrets known by their shape. */
const SECRETS: Shape[] = [
  [
    "://",
    /((?<![\w+.-])[a-z][\w+.-]{0,30}:\/\/[^\s/:"']{0,200}:)(?!\$|\d+\/)[^\s"']{1,400}(?=@)/gi,
  ],
  // A header's value runs to the end of its quotes or its line. Without those it is one word.
  [
    HEADER_KEYWORDS,
    new RegExp(
      String.raw`((?:["']|^[ \t]*)${HEADER}: ?(?:${SCHEME})?|\b${HEADER}\\?["']? ?: ?\\?["'](?:${SCHEME})?)${HEADER_VALUE}`,
      "gim",
    ),
  ],
  [
    HEADER_KEYWORDS,
    new RegExp(
      String.raw`((?<!["'\w-])${HEADER}:(?: ?${SCHEME})?)(?![$[]|${SCHEME})[^\s"'\\;&|]+`,
      "gi",
    ),
  ],
  ["://", /(https?:\/\/)(?=[\w-]{0,200}\d)[\w-]{20,200}(?=@)/g],
  ["bearer", /(\bbearer +)[\w.~+/-]{16,}=*/gi],
  [
    "curl",
    /(\bcurl\b[^|;&]{0,500}?\s(?:-[a-zA-Z]{0,5}u ?|--user[ =])["']?[^\s:"']{0,200}:)(?!\$|\/\/)[^\s"']+/g,
  ],
  [
    "-begin",
    /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?=\s|\\n)[^"';&|]*?(?=-----END|["';&|]|$)/g,
  ],
  [
    "_ glpat- pypi- sk- xox aiza ya29. sg.",
    /()(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|npm_(?![a-z]+_)|pypi-Ag|hf_(?![a-z]+_)|[sr]k_(?:live|test)_|whsec_|sk-(?=[\w-]{0,99}(?:[A-Z]|\w{16}))|xox[abeprs]-|AIza|ya29\.|SG\.|dop_v1_|shpat_)[\w.-]{16,}/g,
  ],
  ["akia asia", /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g],
  ["eyj", /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g],
  ["slack", /(hooks\.slack\.com\/services\/)[\w/]+/g],
];

/** Whether a value is a token by its own shape, such as `ghp_…`. */
export function hasTokenShape(value: string): boolean {
  return (
    value.length >= 20 &&
    SECRETS.some(
      ([keywords, shape]) =>
        shape.source.startsWith("()") && hasKeyword(value, keywords) && value.search(shape) === 0,
    )
  );
}

/** A command that writes to an env file, with that file's name. Any value in it may be a secret. */
const WRITES_ENV_FILE =
  /(?:>|\btee\b|\bsed\b|-Content\b|\b(?:open|(?:append|write)File(?:Sync)?)\()[^\n;&|>]{0,300}?\.(?:env|dev\.vars)(?:rc|\.[\w.]{1,30})?(?![\w.])/gi;
const ANY_SETTING =
  /((?<![\w$.-])(?:[A-Z][A-Z\d_]{0,79}|(?<=^|["'] ?|\\n)\w{1,80})=\\?["']?)(?![$\s"']|\.\*|%s\b|\[redacted)(?:(?!\\n| >| \|)[^\n"'])+/gm;

const PRINTED_SETTING =
  /(\bprintf ["'][^"'\n]{0,200}=\\?"?%[sq][^"'\n]{0,200}["'] )[^\n|>;&]+(?= [|>])/g;

function hideEnvValues(command: string): string {
  const targets = hasKeyword(command, ".env .vars") ? (command.match(WRITES_ENV_FILE) ?? []) : [];
  return targets.some((target) => !isTemplate(target))
    ? command.replace(PRINTED_SETTING, `$1${HIDDEN}`).replace(ANY_SETTING, `$1${HIDDEN}`)
    : command;
}

/** Hides the secrets that a command plainly holds, and leaves all else as it was. */
export function redact(command: string): string {
  const text = [...SECRETS, ...handedOverSecrets()]
    .filter(([keywords]) => hasKeyword(command, keywords))
    .reduce((rest, [, secret]) => rest.replace(secret, `$1${HIDDEN}`), command);
  return hideEnvValues(hideNamedValues(text, HIDDEN));
}
