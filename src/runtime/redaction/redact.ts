import { handedOverSecrets } from "./handed-over.ts";
import { hideNamedValues } from "./named-values.ts";

const HIDDEN = "[redacted]";

const HEADER = String.raw`(?:authorization|cookie|x-[\w-]{0,30}(?:key|token|secret)|api-?key|private-token)`;
const SCHEME = "(?:bearer|basic|token|digest) +";
const HEADER_VALUE = String.raw`(?!\$|${SCHEME})[^\s"'\\][^"'\\\n]*`;

/** Secrets known by their shape. Each pattern's first group is kept, and the rest is hidden. */
const SECRETS = [
  /((?<![\w+.-])[a-z][\w+.-]{0,30}:\/\/[^\s/:"']{0,200}:)(?!\$|\d+\/)[^\s"']{1,400}(?=@)/gi,
  // A header's value runs to the end of its quotes or its line. Without those it is one word.
  new RegExp(
    String.raw`((?:["']|^[ \t]*)${HEADER}: ?(?:${SCHEME})?|\b${HEADER}\\?["']? ?: ?\\?["'](?:${SCHEME})?)${HEADER_VALUE}`,
    "gim",
  ),
  new RegExp(
    String.raw`((?<!["'\w-])${HEADER}:(?: ?${SCHEME})?)(?![$[]|${SCHEME})[^\s"'\\;&|]+`,
    "gi",
  ),
  /(https?:\/\/)(?=[\w-]{0,200}\d)[\w-]{20,200}(?=@)/g,
  /(\bbearer +)[\w.~+/-]{16,}=*/gi,
  /(\bcurl\b[^|;&]{0,500}?\s(?:-[a-zA-Z]{0,5}u ?|--user[ =])["']?[^\s:"']{0,200}:)(?!\$|\/\/)[^\s"']+/g,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)(?=\s|\\n)[^"';&|]*?(?=-----END|["';&|]|$)/g,
  /()(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|npm_(?![a-z]+_)|pypi-Ag|hf_(?![a-z]+_)|[sr]k_(?:live|test)_|whsec_|sk-(?=[\w-]{0,99}(?:[A-Z]|\w{16}))|xox[abeprs]-|AIza|ya29\.|SG\.|dop_v1_|shpat_)[\w.-]{16,}/g,
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(hooks\.slack\.com\/services\/)[\w/]+/g,
];

/** Hides the secrets that a command plainly holds, and leaves all else as it was. */
export function redact(command: string): string {
  const patterns = [...SECRETS, ...handedOverSecrets()];
  const text = patterns.reduce((rest, secret) => rest.replace(secret, `$1${HIDDEN}`), command);
  return hideNamedValues(text, HIDDEN);
}
