import { anyFlag, anyText, anyUseBut, anyWord, type Front } from "../../src/front/cues.ts";
import { HARMLESS } from "./git/harmless.ts";

const GIT = anyWord(["git"]);

export const front: Front = {
  cues: [[anyUseBut("git", HARMLESS)], [anyWord(["unzip"])]],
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
