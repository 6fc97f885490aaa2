import { RECIPES } from "../../../recipes/index.ts";
import { CHECKING } from "./checking.ts";
import { DAY_TO_DAY, declareSend } from "./day-to-day.ts";
import type { Edition } from "./index.ts";
import { SETTING_UP } from "./setting-up.ts";

export const HOOKKIT: Edition = {
  commands: {
    "Setting up:": SETTING_UP,
    "Day to day:": [...DAY_TO_DAY, declareSend],
    "Checking:": CHECKING,
  },
  examples: ["init", "list", "doctor"],
  builtIn: RECIPES.map(({ name }) => name),
};
