import { afterAll, afterEach, vi } from "vitest";
import { deleteSandboxes } from "./sandbox.js";

// Files share a process, so none may leave its clock or its spies to the next.
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

afterAll(deleteSandboxes);
