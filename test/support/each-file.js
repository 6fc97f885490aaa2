import fs from "node:fs";
import { afterAll, afterEach, vi } from "vitest";
import { deleteSandboxes, REPO } from "./sandbox.js";

// No test cuts the power, so none need wait for the disk.
fs.fsyncSync = () => {};

// Files share a process, so none may leave its clock or its spies to the next.
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

afterAll(() => {
  // Prettier's hook moves to the project, which is about to go.
  process.chdir(REPO);
  deleteSandboxes();
});
