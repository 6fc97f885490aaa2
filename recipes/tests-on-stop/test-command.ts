import { join } from "node:path";
import { detect } from "package-manager-detector/detect";
import { attempt, findGitTree, kindOf, readText } from "../../src/runtime/index.ts";

const NPM_PLACEHOLDER = /^echo .Error: no test specified. && exit 1$/;
// `bun test` and `deno test` are those runtimes' own runners, not the script.
const RUNS_SCRIPT: Record<string, string> = { bun: "bun run test", deno: "deno task test" };

/** The command that runs a project's tests, where the project plainly has one. */
export async function findTestCommand(root: string): Promise<string | undefined> {
  const has = (name: string): boolean => kindOf(join(root, name)) === "file";
  const text = (name: string): string =>
    (has(name) && attempt(() => readText(join(root, name)))) || "";

  if (hasTestScript(text("package.json"))) {
    const manager = await detect({
      cwd: root,
      stopDir: findGitTree(root)?.root ?? root,
      strategies: ["packageManager-field", "lockfile", "devEngines-field"],
    });
    const name = manager?.name ?? "npm";
    return RUNS_SCRIPT[name] ?? `${name} test`;
  }
  if (has("Cargo.toml")) return "cargo test";
  if (has("go.mod")) return "go test ./...";
  const usesPytest =
    ["pytest.ini", "conftest.py", "tests/conftest.py"].some(has) ||
    ["pyproject.toml", "setup.cfg", "tox.ini"].some((name) => /\bpytest\b/.test(text(name)));
  if (!usesPytest) return undefined;
  if (has(".venv/bin/pytest")) return ".venv/bin/pytest";
  return has("uv.lock") ? "uv run pytest" : has("poetry.lock") ? "poetry run pytest" : "pytest";
}

function hasTestScript(packageJson: string): boolean {
  const parsed: { scripts?: { test?: unknown } } | undefined = attempt(() =>
    JSON.parse(packageJson),
  );
  // A package.json that the agent broke should fail the tests, not switch them off.
  if (parsed === undefined) return packageJson.includes('"test"');
  const script = parsed?.scripts?.test;
  return typeof script === "string" && script.trim() !== "" && !NPM_PLACEHOLDER.test(script);
}
