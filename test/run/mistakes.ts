import { defineRecipe } from "../../src/api.ts";
import type { Recipe } from "../../src/run/public.ts";

// Each of these must not compile. types.test.js checks that.

const about = { name: "x", summary: "x", scope: "project", options: {} } as const;

// @ts-expect-error A misspelled moment.
defineRecipe({ ...about, promt: () => undefined });
// @ts-expect-error A misspelled tool.
defineRecipe({ ...about, on: () => ({ before: ["bash"] }) });
// @ts-expect-error A field that a shell call does not have.
defineRecipe({ ...about, before: { shell: (call) => ({ deny: call.path }) } });
// @ts-expect-error An option that is not declared.
defineRecipe({ ...about, stop: (_, { options }) => ({ notice: options.text }) });

export const recipes: Recipe[] = [
  // @ts-expect-error A stop handler that answers like a guard.
  { summary: "x", stop: () => ({ deny: "" }) },
  // @ts-expect-error A guard that answers like a stop handler.
  { summary: "x", before: { shell: () => ({ keepGoing: "" }) } },
  { summary: "x", before: { shell: ({ command }) => ({ deny: command }) } },
];
