import { defineGuard, defineGuardHook, defineHook, defineRecipe } from "../../src/api.ts";

// Each of these must not compile. types.test.js checks that.

const about = { name: "x", summary: "x", scope: "project", options: {} } as const;
const trials = { trial: { bash: "a" }, passes: { bash: "b" } };
const guard = defineGuard({ ...about, ...trials, on: () => ({ before: ["shell"] }) });
const onStop = defineRecipe({ ...about, on: () => ({ stop: true }) });

// @ts-expect-error A misspelled moment.
defineRecipe({ ...about, on: () => ({ stop: true, promt: true }) });
// @ts-expect-error A misspelled tool.
defineRecipe({ ...about, on: () => ({ before: ["bash"] }) });
// @ts-expect-error A moment with no handler.
defineHook(onStop, {});
// @ts-expect-error A handler for a moment that is not declared.
defineHook(onStop, { stop: () => undefined, prompt: () => undefined });
// @ts-expect-error A Stop hook that answers like a guard.
defineHook(onStop, { stop: () => ({ kind: "deny", text: "" }) });
// @ts-expect-error A guard that answers like a Stop hook.
defineGuardHook(guard, { judge: () => ({ kind: "keep-going", text: "" }) });
// @ts-expect-error A field that a shell call does not have.
defineGuardHook(guard, { judge: (call) => ({ offence: call.path, instead: "" }) });

defineGuardHook(guard, { judge: (call) => ({ offence: call.command, instead: "" }) });
