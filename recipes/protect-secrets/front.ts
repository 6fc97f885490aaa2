import { otherNamesOf } from "../../src/front/common-cues.ts";
import { anyFlag, anyReader, anyText, anyWord, type Front, noWord } from "../../src/front/cues.ts";
import { WRITERS } from "./copiers.ts";
import { FILTERS, TOKEN_COMMANDS } from "./filters/index.ts";
import { PRINTERS } from "./printers.ts";
import { SENDERS } from "./senders.ts";

// Any name may be a link to a secret, so a program that can open a file is a cue whatever it is given.

/** Everyday programs that show nothing without one of these words. */
const NARROWED: [names: string, words: string[]][] = [
  ["git", ["add", "stage", "--no-index", "credential*"]],
  ["python python3", ["json.tool"]],
  ["ls dir get-childitem gci get-item", ["env"]],
  ["docker podman", ["env", "printenv"]],
  ["gh", ["auth", "config", "gist", "release", "-f*", "--body-file", "--input"]],
  // They print only what a variable, a substitution or another program gives them.
  ["echo printf write-output write-host", []],
];

const narrowed = NARROWED.flatMap(([names]) => names.split(" "));
const plain = (...tables: ReadonlyMap<string, unknown>[]): string[] =>
  tables.flatMap((table) => [...table.keys()]).filter((name) => !narrowed.includes(name));

const SECRET = [
  anyWord([".env", ".env.local", ".env.production", ".dev.vars", "id_rsa", "id_ed25519", ".netrc"]),
];

export const front: Front = {
  cues: [
    [anyReader(plain(FILTERS))],
    ...otherNamesOf(plain(FILTERS)),
    [anyWord(plain(WRITERS, SENDERS, PRINTERS, TOKEN_COMMANDS))],
    ...NARROWED.filter(([, words]) => words.length > 0).map(([names, words]) => [
      anyWord(names.split(" ")),
      anyWord(words),
    ]),
    [anyWord(["git"]), anyWord(["show"]), anyText(":")],
    [anyWord(["gh"]), anyText("=@", "<")],
    [anyWord(["xargs"]), anyText("<", " -a", "--arg-file")],
    // This one-liner needs no parenthesis.
    [anyText("process.env")],
    // A traced shell shows what it sources.
    [anyFlag("x"), anyWord(["source", "."]), anyWord(["*sh"])],
  ],
  widenedBy: ["protect"],
  plainly: {
    commands: [
      [
        anyWord(["cat", "head", "tail", "less", "base64"]),
        ...SECRET,
        noWord(["echo", "git", "xargs"]),
      ],
      [anyWord(["git"]), anyWord(["add"]), ...SECRET],
    ],
    paths: [SECRET],
  },
};
