import { defineGuard } from "../../src/runtime/index.ts";
import { listedRules } from "./in-force.ts";
import { PACKS } from "./packs.ts";
import { readRule } from "./rule.ts";

const check = (text: string): string | undefined => readRule(text).problem;

export const blockCommands = defineGuard({
  name: "block-commands",
  summary: "Blocks data wipes, skipped git hooks and commands you list",
  scope: "project",
  options: {
    packs: {
      type: "list",
      default: ["data", "cloud", "git-hooks", "system"],
      choices: [...PACKS.keys()],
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
  rules: listedRules,
});
