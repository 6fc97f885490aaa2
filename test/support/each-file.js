import fs from "node:fs";
import { afterAll, afterEach, expect, vi } from "vitest";
import { deleteSandboxes, REPO } from "./sandbox.js";

// No test cuts the power, so none need wait for the disk.
fs.fsyncSync = () => {};

// Files share a process, so none may leave its clock or its spies to the next.
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const skippedIn = ({ name, mode, tasks }) =>
  tasks ? tasks.flatMap(skippedIn) : mode === "skip" ? [name] : [];

// biome-ignore lint/correctness/noEmptyPattern: vitest wants a pattern here
afterAll(({}, file) => {
  // A test whose program is missing is skipped. In CI, no program may be missing.
  if (process.env.HOOKKIT_NO_SKIPS) expect(skippedIn(file)).toEqual([]);
});

afterAll(() => {
  // Prettier's hook moves to the project, which is about to go.
  process.chdir(REPO);
  deleteSandboxes();
});
