import { relative } from "node:path";
import { forwardSlashes } from "../base/paths.ts";
import { shellWord } from "../base/text.ts";
import type { Catalogue } from "../run/process.ts";
import { printError } from "./output.ts";
import { DAY_TO_DAY } from "./program/day-to-day.ts";
import { main } from "./run.ts";

// The installed folder's `cli`: the commands that a teammate needs, with no hookkit installed.

/** The build fills this in. */
declare const CATALOGUE: Catalogue;

const [major = 0] = process.versions.node.split(".").map(Number);

if (major < 20) {
  printError(`This needs Node 20 or later, and it runs on ${process.versions.node}.`);
  process.exitCode = 1;
} else
  main(
    {
      commands: { "Day to day:": DAY_TO_DAY },
      examples: ["allow", "undo"],
      builtIn: Object.keys(CATALOGUE),
    },
    shellWord(forwardSlashes(relative(".", process.argv[1] ?? ""))),
  );
