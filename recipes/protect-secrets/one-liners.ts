import type { Secret } from "./secrets.ts";
import type { Step } from "./step.ts";

const CALL = /\b(?:p?print\w*|console\.\w+|puts|echo|say|std(?:out|err)\.write)\b/g;
const ARGUMENTS = /^ ?\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|^[^;\n]*/;
const ENVIRONMENT =
  /(?:process\.env|environ(?:\.get)?|getenv|\bENV)\b(?:[.[({]["']?([A-Z_][A-Z\d_]*)\b)?/g;
// A size, a test or a list of names shows no value.
const ABOUT =
  /\b(?:len|length|bool|Boolean|keys|includes|test)\b|!!| \? |["'] (?:in|if) |[=!]=| is |\[0\]/;
const LITERAL = /(?<!f)(?:"[^"$#]*"|'[^']*')/g;

/** The secrets that a short program prints, of those that it reads and those in its environment. */
export function printedByCode(code: string, read: Secret[], { words, variables }: Step): Secret[] {
  if (/dotenv/.test(`${words} ${code}`)) variables.load(read);
  const printed = words.some((word) => /^-(?:pe?|-print)$/.test(word))
    ? [code]
    : Array.from(code.matchAll(CALL), ({ 0: name, index }) => {
        const start = index + name.length;
        return ARGUMENTS.exec(code.slice(start, start + 400))?.[0] ?? "";
      });
  return printed
    .filter((text) => !ABOUT.test(text))
    .flatMap((text) => {
      const uses = [...text.matchAll(ENVIRONMENT)];
      if (uses.length === 0) return /[a-z]|^$/i.test(text.replace(LITERAL, " ")) ? read : [];
      return uses.flatMap(([, name]) => (name ? variables.named(name) : variables.all()));
    });
}
