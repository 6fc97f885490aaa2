import type { Context, OptionSpecs } from "../../src/api.ts";

export const OPTIONS = {
  disposable: {
    type: "list",
    default: [],
    loosens: true,
    paths: true,
    summary: "Gitignore-style patterns of paths that are safe to lose",
  },
  precious: {
    type: "list",
    default: [],
    paths: true,
    summary: "Paths that checkpoints keep, however large or many they are",
  },
} as const satisfies OptionSpecs;

export type WorkContext = Context<typeof OPTIONS>;
