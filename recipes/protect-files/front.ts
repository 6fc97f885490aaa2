import { anyFlag, anyWord, type Front, noWord, REDIRECTION } from "../../src/front/cues.ts";
import { LOCK_FILES } from "./lock-files.ts";
import { TEMPLATE_ENDINGS } from "./recipe.ts";

const PROTECTED = [
  anyWord([".env", ".env.*", ".git", ...LOCK_FILES]),
  noWord(TEMPLATE_ENDINGS.map((ending) => `*.${ending}`)),
];

export const front: Front = {
  cues: [],
  plainly: {
    commands: [
      [REDIRECTION, ...PROTECTED],
      [anyWord(["rm", "mv", "cp", "tee", "truncate"]), ...PROTECTED],
      [anyWord(["sed"]), anyFlag("i"), ...PROTECTED],
    ],
    paths: [PROTECTED],
  },
};
