import { posix } from "node:path";
import { FRESH, isKnown, UNKNOWN } from "../../base/marks.ts";
import { baseName, locate } from "../../base/paths.ts";
import { readAwk } from "../programs/awk.ts";
import { has, parseArgs } from "../syntax/args.ts";
import { type Frame, joinStreams, type Stream, unknownStream } from "./frame.ts";
import type { State } from "./state.ts";

type Printer = (words: readonly string[], state: State, frame: Frame) => string;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", "0": "\0", "\\": "\\" };

function interpretEscapes(text: string): string {
  return text.replace(/\\([nt0\\])/g, (all, letter: string) => ESCAPES[letter] ?? all);
}

const echo: Printer = (words) => {
  const start = words.findIndex((word) => !/^-[neE]+$/.test(word));
  // dash and zsh interpret escapes with or without -e.
  return `${interpretEscapes(start < 0 ? "" : words.slice(start).join(" "))}\n`;
};

function cutToPrecision(value: string, directive: string): string {
  const [, precision] = /\.(\d+)s$/.exec(directive) ?? [];
  return precision && isKnown(value) ? value.slice(0, Number(precision)) : value;
}

const printf: Printer = (words, _state, { trace }) => {
  const [format = "", ...values] = words[0] === "--" ? words.slice(1) : words;
  let text = "";
  let next = 0;
  do {
    if (next > 0 && !trace.spend(format.length)) return text + UNKNOWN;
    text += interpretEscapes(format).replace(/%[-\d.]{0,8}[a-z%]/g, (directive) =>
      directive === "%%" ? "%" : cutToPrecision(values[next++] ?? "", directive),
    );
  } while (next > 0 && next < values.length);
  return text;
};

const git: Printer = (words, { cwd }, { trace }) => {
  const [, asked, inner] =
    /^rev-parse --(show-toplevel|git-(?:common-)?dir|git-path (.+))$/.exec(words.join(" ")) ?? [];
  if (!asked) return UNKNOWN;
  const below = asked === "show-toplevel" ? "" : `/.git/${inner ?? "."}`;
  for (let folder = cwd; folder !== posix.dirname(folder); folder = posix.dirname(folder)) {
    if (trace.disk.kind(`${folder}/.git`)) return `${folder}${below}\n`;
  }
  return UNKNOWN;
};

const absolute: Printer = (words, { cwd }) => `${locate(cwd, words.at(-1) ?? UNKNOWN)}\n`;

function ofKnownPath(transform: (path: string) => string): Printer {
  return ([path, ...more]) =>
    path && isKnown(path) && more.length === 0 ? `${transform(path)}\n` : UNKNOWN;
}

const PRINTERS = new Map<string, Printer>(
  Object.entries<Printer>({
    echo,
    printf,
    git,
    pwd: (_words, { cwd }) => `${cwd}\n`,
    mktemp(words) {
      const args = parseArgs(words, { valued: "-p" });
      return has(args, "-d --directory") && !has(args, "-u --dry-run") ? `${FRESH}\n` : UNKNOWN;
    },
    awk: (words) => `${[...readAwk(words).printed, UNKNOWN].join("\n")}\n`,
    which: (words) => `${words.at(-1)}\n`,
    command: (words) => `${words.at(-1)}\n`,
    ls: (words) => `${[...parseArgs(words).operands, UNKNOWN].join("\n")}\n`,
    realpath: absolute,
    basename: ofKnownPath(baseName),
    dirname: ofKnownPath(posix.dirname),
  }),
);

/** What a command would print, as far as its arguments tell. */
export function outputOf(
  name: string,
  words: readonly string[],
  state: State,
  frame: Frame,
): Stream {
  // Order makes no difference to what is done with each line.
  const onlySorts = name === "sort" && words.every((word) => /^-[rzu]+$/.test(word));
  if (name === "tee" || onlySorts) return frame.input.text;
  if (name === "cat") {
    const files = parseArgs(words).operands;
    return joinStreams((files.length > 0 ? files : ["-"]).map((file) => contentOf(file, frame)));
  }
  const printer = PRINTERS.get(name);
  return printer ? () => printer(words, state, frame) : unknownStream;
}

/** Only pipes have known contents. Files are never read. */
export function contentOf(file: string, frame: Frame): Stream {
  if (file === "-" || file === "/dev/stdin") return frame.input.text;
  return frame.trace.pipes.get(file) ?? unknownStream;
}
