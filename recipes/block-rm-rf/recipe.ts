import { defineGuard } from "../../src/api.ts";

const ABOUT_CLEAN_UPS =
  "block-rm-rf also denies clean-ups such as rm -rf dist. Let those through with " +
  "--set allow=dist, or use protect-work, which stops only what would lose work.";

export const blockRmRf = defineGuard({
  name: "block-rm-rf",
  summary: "Blocks recursive deletes in any form, such as rm -r -f",
  scope: "project",
  options: {
    allow: {
      type: "list",
      default: [],
      loosens: true,
      paths: true,
      summary: "Gitignore-style patterns of paths that may be deleted",
    },
  },
  on: () => ({ before: ["shell"] }),
  trial: { bash: "rm -rf src" },
  passes: { bash: "ls src" },
  advice: (_platform, { allow }) => (allow.length === 0 ? ABOUT_CLEAN_UPS : undefined),
});
