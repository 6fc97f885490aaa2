import {
  anyFlag,
  anyText,
  anyUseBut,
  anyWord,
  type Clue,
  type Front,
} from "../../src/front/cues.ts";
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
    [anyWord(["unzip"])],
  ],
  plainly: {
    commands: [
      [GIT, anyWord(["reset"]), anyWord(["--hard"])],
      [GIT, anyText("checkout -- .", "checkout .", "checkout -f", "restore .", "stash clear")],
      [GIT, anyWord(["clean"]), anyFlag("f")],
      [GIT, anyWord(["push"]), anyWord(["--force", "-f", "--mirror"])],
      [anyWord(["rm"]), anyFlag("r")],
    ],
  },
};
