// Installs the pinned clients, then runs their tests in a network namespace that has only loopback.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const manifest = (path) => JSON.parse(readFileSync(here(path), "utf8"));

const namespace = process.getuid?.() === 0 ? "-n" : "-rn";
if (spawnSync("unshare", [namespace, "ip", "link", "set", "lo", "up"]).status !== 0) {
  console.error(
    `Cannot make a network namespace: that takes Linux, "unshare ${namespace}" and "ip". ` +
      "The real clients never run without one.",
  );
  process.exit(1);
}

const isInstalled = ([name, version]) =>
  existsSync(here(`node_modules/${name}`)) &&
  manifest(`node_modules/${name}/package.json`).version === version;
if (!Object.entries(manifest("package.json").dependencies).every(isInstalled)) {
  const install = spawnSync("npm", ["ci", "--ignore-scripts", "--no-audit"], {
    cwd: here("."),
    stdio: "inherit",
  });
  if (install.status !== 0) process.exit(1);
}

const vitest = [
  process.execPath,
  here("../../node_modules/vitest/vitest.mjs"),
  "run",
  ...process.argv.slice(2),
];
const { status } = spawnSync(
  "unshare",
  [namespace, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...vitest],
  {
    cwd: here("../.."),
    env: { ...process.env, HOOKKIT_ISOLATED: "1" },
    stdio: "inherit",
  },
);
process.exit(status ?? 1);
