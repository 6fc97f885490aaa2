import { readFileSync } from "node:fs";
import { minVersion, satisfies } from "semver";
import { expect, test } from "vitest";

const { packages } = JSON.parse(readFileSync(new URL("../package-lock.json", import.meta.url)));

// npm skips an optional package that wants a newer Node, and `npm test` then cannot start.
// That is why Vite, which vitest runs on, is held at 6.
test("every locked package runs on the oldest Node that hookkit supports", () => {
  const oldest = minVersion(packages[""].engines.node);
  const tooNew = Object.entries(packages)
    .filter(([, { engines }]) => engines?.node && !satisfies(oldest, engines.node))
    .map(([path]) => path);
  expect(tooNew).toEqual([]);
});
