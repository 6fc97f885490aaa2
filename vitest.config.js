import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // The real clients run only through `npm run test:agents`, which isolates them first.
    include: process.env.HOOKKIT_ISOLATED
      ? ["test/agents/*.test.js"]
      : ["test/!(agents)/**/*.test.js", "test/*.test.js"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests mostly wait for processes, so no core is kept back.
    maxWorkers: "100%",
    maxConcurrency: 3,
    // Loading the source anew for each file would take longer than most files' tests.
    isolate: false,
    // Else each use of node:fs and node:path goes through a proxy.
    deps: { interopDefault: false },
    setupFiles: "test/support/each-file.js",
    globalSetup: "test/support/global-setup.js",
  },
});
