import {
  anyFlag,
  anyWord,
  type Front,
  lastWord,
  noWord,
  WATCHED_PATH,
} from "../../src/front/cues.ts";
import { unlessMentioned } from "../../src/front/plain-cues.ts";
import { LOCK_FILES } from "./lock-files.ts";
import { TEMPLATE_ENDINGS } from "./recipe.ts";

const FILES = [".env", ".env.*", ...LOCK_FILES];
const EXCEPTIONS = [...TEMPLATE_ENDINGS.map((ending) => `*.${ending}`), "exclude"];

export const front: Front = {
  cues: [],
  plainly: {
    commands: unlessMentioned([
      [anyWord(["rm", "mv", "tee", "truncate"]), WATCHED_PATH],
      [anyWord(["cp"]), lastWord(FILES), WATCHED_PATH],
      [anyWord(["sed"]), anyFlag("i"), WATCHED_PATH],
    ]),
    outputs: [[WATCHED_PATH]],
    paths: [[anyWord([".git", ...FILES]), noWord(EXCEPTIONS)]],
  },
};
