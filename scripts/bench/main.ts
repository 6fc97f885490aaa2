// Fetches the baseline, then runs the benchmark in a scratch folder with no network.
// npm run bench -- [section...] [--commands FILE]
import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const BASELINE = "cc-safety-net@2.4.5";

const top = realpathSync(mkdtempSync(join(tmpdir(), "hookkit-bench-")));
try {
  execFileSync("npm", ["install", "--prefix", top, "--ignore-scripts", "--silent", BASELINE], {
    stdio: "inherit",
  });
  const suite = [
    process.execPath,
    "--import",
    "tsx",
    "scripts/bench/suite.ts",
    top,
    ...process.argv.slice(2),
  ];
  execFileSync("unshare", [process.getuid?.() === 0 ? "-n" : "-rn", ...suite], {
    stdio: "inherit",
  });
} finally {
  rmSync(top, { recursive: true, force: true });
}
