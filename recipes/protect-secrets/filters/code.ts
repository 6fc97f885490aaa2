// What a one-liner prints and writes, as far as its statements plainly tell.

/** Where some text comes from. */
export interface Origins {
  /** The files that were asked about, or the input. */
  files: boolean;
  /** Names in the environment. `*` stands for all of it. */
  variables: string[];
}

const MAX_STATEMENT = 500;
const LITERAL = /"[^"\n]*"|'[^'\n]*'|`[^`]*`/g;
const ENVIRONMENT =
  /(?:process\.env|\benviron(?:\.get)?|getenv|\bENV)\b(?:[.[({]["']?(?!items|copy|values|each)(\w+))?/g;
const BINDS =
  /(\w+) ?=(?![=>])|\bas (\w+)|\bfor \(?([\w, ]{1,40}) (?:in|of)\b|([\w, ]{1,40})\)? ?=>/g;
/** What such a call gives back is an answer, and not the secret that it was given. */
const USES_IT = /\b(?:fetch|urlopen|connect|requests\.\w+|httpx\.\w+|\w*Client|OpenAI|Anthropic)\(/;

const PRINTS = /\b(?:p?print\w*|console\.\w+|puts|echo|say|std(?:out|err)\.write)\b|^ *pp? (?!=)/g;
const PRINTS_ITSELF = /\breadfile\(|pipe\(process\.std/;
const WRITES = /(?<!std(?:out|err))\.(?:write|writeFile|appendFile)(?:Sync|_text|_bytes|lines)?\b/g;
const ARGUMENTS = /^ ?\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)|^.*/;

/** A size, a test or a list of names shows no value. */
const SHOWS_NO_VALUE = [
  /\b(?:len|bool|Boolean|keys|includes|startswith|test)\(|\.length\b/,
  /!!| \? |["'] (?:in|if) |[=!]=| is /,
  /split\(["']=["'][^)]*\)\[0\]|(?:list|sorted)\(os\.environ\)/,
];

/** `files` are the names of the files to ask about. With `printsResult`, it is `node -p`. */
export function outputsOf(
  code: string,
  files: string[],
  printsResult: boolean,
): { printed: Origins[]; written: Origins[] } {
  const bound = new Map<string, Origins>();
  const originsOf = (text: string): Origins => {
    const bare = withoutData(text);
    const named = (bare.match(/\w+/g) ?? []).flatMap((name) => bound.get(name) ?? []);
    const own = Array.from(bare.matchAll(ENVIRONMENT), ([, name = "*"]) => name);
    const opens =
      files.some((name) => text.includes(name)) ||
      /stdin|argv|dotenv_values|\.parsed|<\w+>/i.test(bare);
    return {
      files: opens || named.some((origins) => origins.files),
      variables: [...new Set([...own, ...named.flatMap(({ variables }) => variables)])],
    };
  };
  const shownBy = (texts: string[]): Origins[] => texts.filter(showsValue).map(originsOf);

  const [printed, written]: [Origins[], Origins[]] = [[], []];
  for (const whole of code.split(/[;\n]/)) {
    const statement = whole.slice(0, MAX_STATEMENT);
    const origins = originsOf(statement);
    const isSource = (origins.files || origins.variables.length > 0) && !USES_IT.test(statement);
    for (const name of isSource ? namesBoundIn(withoutData(statement)) : [])
      bound.set(name, origins);
    const isPrinted = printsResult || PRINTS_ITSELF.test(statement);
    printed.push(...shownBy(isPrinted ? [statement] : argumentsOf(PRINTS, statement)));
    written.push(...shownBy(argumentsOf(WRITES, statement)));
  }
  return { printed, written };
}

function showsValue(text: string): boolean {
  // A label such as "key is " or "=== key" is no test.
  const code = text
    .replace(LITERAL, (literal) => (/ /.test(literal) ? `"${withoutData(literal)}"` : literal))
    .replace(/ for .*/, "");
  return !SHOWS_NO_VALUE.some((test) => test.test(code));
}

/** Of a string, only a variable's name in brackets and what it interpolates are code. */
function withoutData(text: string): string {
  return text.replace(LITERAL, (literal, at: number) =>
    /^.\w+.$/.test(literal) && /[[({]/.test(text[at - 1] ?? "")
      ? literal
      : ` ${literal.match(/\{[^{}]*\}|\$\w+/g) ?? ""} `,
  );
}

function namesBoundIn(statement: string): string[] {
  return [...statement.matchAll(BINDS)].flatMap(
    (match) => match.slice(1).join(" ").match(/\w+/g) ?? [],
  );
}

function argumentsOf(calls: RegExp, statement: string): string[] {
  return Array.from(
    statement.matchAll(calls),
    ({ 0: name, index }) => `${ARGUMENTS.exec(statement.slice(index + name.length))}`,
  );
}
