import {
  anyFlag,
  anyText,
  anyUseBut,
  anyWord,
  type Clue,
  type Front,
  lastWord,
  noWord,
} from "../../src/front/cues.ts";
import { RECURSIVE_DELETES, unlessMentioned } from "../../src/front/plain-cues.ts";
import { HARMLESS } from "./git/harmless.ts";

const GIT = anyWord(["git"]);

/** Everyday commands that destroy nothing without their clue. */
const NARROWED: [subcommands: string[], Clue][] = [
  [["branch"], anyFlag("dfmc")],
  [["fetch"], anyText(":")],
  [["merge", "rebase"], anyFlag("aiosx")],
];
const PASSING = [...HARMLESS, ...NARROWED.flatMap(([subcommands]) => subcommands)];

export const front: Front = {
  cues: [
    [anyUseBut("git", PASSING)],
    ...NARROWED.map(([subcommands, clue]) => [GIT, anyWord(subcommands), clue]),
    [anyWord(["unzip", "source"])],
    [anyText(".sh", ".ps1", "git-")],
  ],
  plainly: {
    commands: unlessMentioned([
      [GIT, anyWord(["reset"]), anyWord(["--hard"])],
      [GIT, anyWord(["checkout", "restore"]), lastWord(["."]), noWord(["--staged"])],
      [GIT, anyText("checkout -f", "stash clear")],
      [GIT, anyWord(["push"]), anyWord(["--force", "-f", "--mirror"])],
      ...RECURSIVE_DELETES,
    ]),
  },
};
