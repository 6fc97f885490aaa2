import { defineGuard } from "../../src/api.ts";

export const protectSecrets = defineGuard({
  name: "protect-secrets",
  summary: "Keeps secrets out of the conversation, git and the network",
  scope: "project",
  options: {
    protect: { type: "list", default: [], paths: true, summary: "More paths that are secret" },
    allow: {
      type: "list",
      default: [],
      loosens: true,
      paths: true,
      summary: "Paths not to treat as secret",
    },
  },
  on: () => ({ before: ["shell", "read", "search"] }),
  trial: { bash: "cat .env" },
  passes: { bash: "ls src" },
});
