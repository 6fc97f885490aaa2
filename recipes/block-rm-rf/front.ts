import { anyFlag, anyWord, type Front } from "../../src/front/cues.ts";

export const front: Front = {
  cues: [],
  plainly: {
    commands: [
      [anyWord(["rm"]), anyFlag("r")],
      [anyWord(["rimraf"])],
      [anyWord(["find"]), anyWord(["-delete"])],
      [anyWord(["git"]), anyWord(["clean"]), anyFlag("f")],
    ],
  },
};
