import { has, optionValues, parseArgs, type Syntax } from "../syntax/args.ts";
import { byName, isAmong } from "../table.ts";

export type Language = "shell" | "powershell" | "python" | "javascript" | "perl" | "ruby" | "php";

export interface Interpreted {
  language: Language;
  /** The code, when it is on the command line. */
  code?: string;
  /** Otherwise the file that holds it, or `-` for standard input. */
  file?: string;
  /** For a shell, `$0` and the arguments after it. */
  positional: string[];
}

type Interpreter = (words: readonly string[], name: string) => Interpreted | undefined;

interface Options extends Syntax {
  /** Options whose value is code. */
  code?: string;
  /** Options that make the first operand code. */
  operandIsCode?: string;
  /** With one of these it runs no script of the user's. */
  inert: string;
  /** A subcommand that may stand before the file. */
  verbs?: string;
}

function interpreter(language: Language, options: Options): Interpreter {
  const valued = `${options.code ?? ""} ${options.valued}`;
  return (words, name) => {
    const args = parseArgs(words, { ...options, valued, ordered: true });
    const [first, ...rest] = args.operands;
    const code = optionValues(args, options.code);
    if (code.length > 0) return { language, code: code.join("\n"), positional: args.operands };
    if (has(args, options.inert)) return undefined;
    if (has(args, options.operandIsCode)) return { language, code: first ?? "", positional: rest };
    if (language === "shell" && has(args, "-s")) {
      return { language, file: "-", positional: [name, ...args.operands] };
    }
    if (isAmong(first, options.verbs)) {
      return interpreter(language, { ...options, verbs: "" })(rest, name);
    }
    return { language, file: first ?? "-", positional: args.operands };
  };
}

const posixShell = interpreter("shell", {
  operandIsCode: "-c",
  valued: "-o -O --rcfile --init-file",
  inert: "-n --version --help",
});

// A shell also takes options with a plus, which switch off: `bash +e`.
const shell: Interpreter = (words, name) =>
  posixShell(
    words.filter((word) => !/^\+[a-z]+$/.test(word)),
    name,
  );

const NODE: Options = {
  code: "-e --eval",
  operandIsCode: "-p --print",
  valued:
    "-r --require --import --loader --preload --input-type --env-file -C --conditions --run --cwd",
  inert: "-v --version -c --check --test --run -h",
};

const denoRun = interpreter("javascript", {
  valued: "-c --config --import-map",
  inert: "-h -V",
  verbs: "run",
});

const deno: Interpreter = (words, name) => {
  if (words[0] === "eval") {
    return { language: "javascript", code: words.at(-1) ?? "", positional: [] };
  }
  return words[0] === "run" ? denoRun(words, name) : undefined;
};

/** PowerShell's options are whole words, in any case, and may be cut short. */
const POWERSHELL_VALUED =
  /^[-/](?:ex\w*|ep|w(?:in\w*|or\w*|d)?|o(?:ut\w*|f)?|i(?:np\w*|f)|config\w*|settings\w*|psc\w*)$/i;

const powershell: Interpreter = (words, name) => {
  const language = "powershell";
  const asCode = (rest: readonly string[]): Interpreted =>
    rest[0] === "-" ? asFile(rest) : { language, code: rest.join(" "), positional: [] };
  const asFile = (rest: readonly string[]): Interpreted => ({
    language,
    file: rest[0] ?? "-",
    positional: [...rest],
  });

  for (let at = 0; at < words.length; at += 1) {
    const word = (words[at] ?? "").replace(/^--/, "-");
    if (/^[-/]c(?:om\w*)?$/i.test(word)) return asCode(words.slice(at + 1));
    if (/^[-/]f(?:i|il|ile)?$/i.test(word)) return asFile(words.slice(at + 1));
    if (/^[-/]e(?:c|n\w*)?$/i.test(word)) {
      return asCode([Buffer.from(words[at + 1] ?? "", "base64").toString("utf16le")]);
    }
    if (/^-(?:v|version|h|help|\?)$/i.test(word)) return undefined;
    if (POWERSHELL_VALUED.test(word)) at += 1;
    else if (!word.startsWith("-")) {
      // With no option to say which, pwsh takes a file and Windows PowerShell a command.
      const isFile = /\.ps1$/i.test(word) || (name === "pwsh" && !word.includes(" "));
      return isFile ? asFile(words.slice(at)) : asCode(words.slice(at));
    }
  }
  return asFile([]);
};

const INTERPRETERS = byName<Interpreter>([
  ["sh bash zsh dash ksh mksh ash fish csh tcsh", shell],
  ["pwsh powershell", powershell],
  [
    "python pypy py",
    interpreter("python", { code: "-c", valued: "-m -W -X", inert: "-m -V --version -h" }),
  ],
  ["node nodejs tsx ts-node", interpreter("javascript", NODE)],
  ["bun", interpreter("javascript", { ...NODE, verbs: "run" })],
  ["deno", deno],
  [
    "perl",
    interpreter("perl", {
      code: "-e -E",
      valued: "-I",
      joined: "-i -M -m -F -C -x",
      inert: "-v -c",
    }),
  ],
  ["ruby", interpreter("ruby", { code: "-e", valued: "-I -r", joined: "-i -F", inert: "-c" })],
  ["php", interpreter("php", { code: "-r", valued: "-d -S", inert: "-l -v -S" })],
]);

/** Where an interpreter gets its code, or nothing if this is no interpreter or it runs none. */
export function interpreted(name: string, words: readonly string[]): Interpreted | undefined {
  const family = name.startsWith("py") ? name.replace(/\d[\d.]{0,8}$/, "") : name;
  return INTERPRETERS.get(family)?.(words, name);
}
