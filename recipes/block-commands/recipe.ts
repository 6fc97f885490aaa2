import { defineGuard } from "../../src/api.ts";
import { readRuleText } from "./rule-text.ts";

const USUAL_PACKS = ["data", "cloud", "git-hooks", "system"];

const check = (text: string): string | undefined => readRuleText(text).problem;

export const blockCommands = defineGuard({
  name: "block-commands",
  summary: "Blocks data wipes, skipped git hooks and commands you list",
  scope: "project",
  options: {
    packs: {
      type: "list",
      default: USUAL_PACKS,
      choices: [...USUAL_PACKS, "main", "package-manager"],
      summary: "Sets of built-in rules",
    },
    deny: {
      type: "list",
      default: [],
      check,
      summary: "Commands to deny, each with its reason as a comment",
    },
    allow: {
      type: "list",
      default: [],
      loosens: true,
      check,
      summary: "Commands to let through, whatever denies them",
    },
  },
  on: () => ({ before: ["shell"] }),
  trial: { bash: "docker compose down -v" },
  passes: { bash: "ls src" },
});
