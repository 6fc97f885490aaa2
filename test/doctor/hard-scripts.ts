// Made-up scripts of the shapes that make careless patterns take quadratic time.

export interface HardScript {
  name: string;
  extension: string;
  text: string;
}

/** Each is repeated to fill a script. */
const IN_ANY = [
  " ",
  "\n",
  "\t\n",
  "a",
  "a.",
  "a,",
  '"',
  "'",
  "\\",
  "(",
  "{",
  "[",
  "#",
  "((a)",
  "1",
];
const PIECES: Record<string, string[]> = {
  sh: [
    ...[
      "a | ",
      "jq .a ",
      "jq .a\n",
      "a && ",
      "a || ",
      "exit 1;",
      "exit 2\n",
      "$a",
      "$(a)",
      "$(",
      "${",
    ],
    ...[
      "echo Blocked; ",
      "a=1;",
      "a=$b\n",
      'echo "$a" | jq .tool_input\n',
      "f() { f; }\n",
      "if a; then ",
    ],
    ...[
      "curl a | ",
      "env ",
      "<<a\n",
      "source a\n",
      "python3 -c 'exit(1)'\n",
      "xargs a | ",
      "read a ",
    ],
    ...[`echo '{"decision": "block"}'\n`, "$CLAUDE_FILE ", "case a in ", "sh -c a;", "`a`"],
  ],
  js: [
    ...[
      "process.exit(1);",
      "a = ",
      "a(",
      "a = /[",
      "`${",
      "/*",
      "{a}",
      "} = process.env;",
      "if (a) ",
    ],
    ...["console.log('Blocked');", "function a() {", "function a() { a(); }\n", "require('./a');"],
    ...[
      "{additionalContext: ",
      "decision: 'block', ",
      "a = JSON.parse(stdin); a.tool_name;",
      "a => ",
    ],
    ...["process.env.A;", "'/dev/tty',", "throw ", "export {", "return ", "exec('curl a');"],
  ],
  py: [
    ...["sys.exit(1)\n", "if a:\n ", "def a():\n  a('b')\n", "print(", '"""', "f'{", "import a\n"],
    ...[
      "from a import b\n",
      "os.environ.get(",
      "a = json.load(sys.stdin)\n",
      "raise a\n",
      "sys.path.a ",
    ],
  ],
  rb: ["puts ", "exit ", "warn 'a' if ", '"#{'],
  ps1: ["exit ", "Write-Output ", "@{", "<#"],
};

/** mulberry32: the same numbers for the same seed. */
function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

function filled(piece: string, size: number): string {
  return piece.repeat(Math.ceil(size / piece.length)).slice(0, size);
}

/** Each piece alone, then `mixes` scripts a language of a few pieces in runs of random length. */
export function hardScripts(size: number, mixes: number, seed = 1): HardScript[] {
  const random = randomFrom(seed);
  return Object.entries(PIECES).flatMap(([extension, own]) => {
    const pieces = [...IN_ANY, ...own];
    const pick = (from: string[]): string => from[Math.floor(random() * from.length)] ?? "";
    const mixed = (): string => {
      const chosen = [pick(pieces), pick(pieces), pick(own), pick(own)];
      const runs = Array.from({ length: 40 }, () => pick(chosen).repeat(2 ** (random() * 8)));
      return filled(runs.join(""), size);
    };
    return [
      ...pieces.map((piece) => ({
        name: JSON.stringify(piece),
        extension,
        text: filled(piece, size),
      })),
      ...Array.from({ length: mixes }, (_, n) => ({ name: `mix ${n}`, extension, text: mixed() })),
    ];
  });
}
