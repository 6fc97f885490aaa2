import { has, optionValues, parseArgs } from "../syntax/args.ts";

export type Language = "shell" | "python" | "javascript" | "perl" | "ruby" | "php";

interface Interpreter {
  names: string;
  language: Language;
  /** Options whose value is code. */
  code: string;
  valued: string;
  joined?: string;
  /** With one of these it runs no script of the user's. */
  inert: string;
}

const INTERPRETERS: Interpreter[] = [
  {
    names: "sh bash zsh dash ksh ash fish csh tcsh",
    language: "shell",
    code: "",
    valued: "-o -O --rcfile --init-file",
    inert: "-n --version --help",
  },
  {
    names: "python pypy py",
    language: "python",
    code: "-c",
    valued: "-m -W -X",
    inert: "-m -V --version -h",
  },
  {
    names: "node nodejs bun tsx ts-node",
    language: "javascript",
    code: "-e --eval",
    valued: "-r --require --import --loader --input-type --env-file -C --conditions --run",
    inert: "-v --version -c --check --test --run -h",
  },
  {
    names: "perl",
    language: "perl",
    code: "-e -E",
    valued: "-I",
    joined: "-i -M -m -F -C -x",
    inert: "-v -c",
  },
  { names: "ruby", language: "ruby", code: "-e", valued: "-I -r", joined: "-i -F", inert: "-c" },
  { names: "php", language: "php", code: "-r", valued: "-d -S", inert: "-l -v -S" },
];

export interface Interpreted {
  language: Language;
  /** The code, when it is on the command line. */
  code?: string;
  /** Otherwise the file that holds it, or `-` for standard input. */
  file?: string;
  /** For a shell, `$0` and the arguments after it. */
  positional: string[];
}

/** Where an interpreter gets its code, or nothing if this is no interpreter or it runs none. */
export function interpreted(name: string, words: readonly string[]): Interpreted | undefined {
  if (name === "deno" && words[0] === "eval") {
    return { language: "javascript", code: words.at(-1) ?? "", positional: [] };
  }
  const family = name.startsWith("py") ? name.replace(/[\d.]+$/, "") : name;
  const interpreter = INTERPRETERS.find(({ names }) => names.split(" ").includes(family));
  if (!interpreter) return undefined;
  const { language, valued, joined = "" } = interpreter;
  // A shell also takes options with a plus, which switch off: `bash +e`.
  const plain = words.filter((word) => language !== "shell" || !/^\+[a-z]+$/.test(word));
  const args = parseArgs(plain, { valued: `${interpreter.code} ${valued}`, joined, ordered: true });
  const { operands } = args;

  const code = optionValues(args, interpreter.code);
  if (code.length > 0) return { language, code: code.join("\n"), positional: operands };
  if (has(args, interpreter.inert)) return undefined;
  const operandIsCode = { shell: "-c", javascript: "-p --print" }[language as string];
  if (has(args, operandIsCode)) {
    return { language, code: operands[0] ?? "", positional: operands.slice(1) };
  }
  if (language === "shell" && has(args, "-s")) {
    return { language, file: "-", positional: [name, ...operands] };
  }
  return { language, file: operands[0] ?? "-", positional: operands };
}
