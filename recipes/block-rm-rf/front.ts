import { anyWord, type Front, noWord } from "../../src/front/cues.ts";
import { RECURSIVE_DELETES, unlessMentioned } from "../../src/front/plain-cues.ts";

export const front: Front = {
  cues: [],
  plainly: {
    commands: unlessMentioned([
      ...RECURSIVE_DELETES,
      [anyWord(["rimraf"]), noWord(["install", "i", "add"])],
      [anyWord(["find"]), anyWord(["-delete"])],
    ]),
  },
};
