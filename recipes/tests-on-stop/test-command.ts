import { join } from "node:path";
import {
  attempt,
  findGitTree,
  forwardSlashes,
  isInside,
  kindOf,
  readIfAble,
  upward,
} from "../../src/base/index.ts";
import { packageManagerOf } from "../package-manager.ts";

const NPM_PLACEHOLDER = /^echo .Error: no test specified. && exit 1$/;

const OWN_PYTEST = [".venv", "venv"].flatMap((folder) => [
  `${folder}/bin/pytest`,
  `${folder}\\Scripts\\pytest.exe`,
]);

/** The command that runs a project's tests, where the project plainly has one. */
export async function findTestCommand(root: string): Promise<string | undefined> {
  if (hasTestScript(readIfAble(join(root, "package.json")) ?? "")) {
    return scriptCommand((await packageManagerOf(root)).name, "test");
  }
  if (kindOf(join(root, "Cargo.toml"))) return "cargo test";
  return kindOf(join(root, "go.mod")) ? "go test ./..." : pytestOf(root);
}

export function scriptCommand(manager: string, script: string): string {
  if (manager === "deno") return `deno task ${script}`;
  // `bun test` is Bun's own runner, and not the script.
  return script === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${script}`;
}

export function pytestOf(root: string): string | undefined {
  const has = (name: string): boolean => kindOf(join(root, name)) === "file";
  const text = (name: string): string => (has(name) && readIfAble(join(root, name))) || "";
  const usesPytest =
    ["pytest.ini", "conftest.py", "tests/conftest.py"].some(has) ||
    ["pyproject.toml", "setup.cfg", "tox.ini"].some((name) => /\bpytest\b/.test(text(name)));
  if (!usesPytest) return undefined;
  const own = OWN_PYTEST.find((path) => has(forwardSlashes(path)));
  if (own) return own;
  // A workspace has one lock file, at its top.
  const top = findGitTree(root)?.root ?? root;
  const usesUv = upward(root).some(
    (folder) => isInside(folder, top) && kindOf(join(folder, "uv.lock")),
  );
  return usesUv ? "uv run pytest" : has("poetry.lock") ? "poetry run pytest" : "pytest";
}

export function hasTestScript(packageJson: string): boolean {
  const parsed: { scripts?: { test?: unknown } } | undefined = attempt(() =>
    JSON.parse(packageJson),
  );
  // A package.json that the agent broke should fail the tests, not switch them off.
  if (parsed === undefined) return packageJson.includes('"test"');
  const script = parsed?.scripts?.test;
  return typeof script === "string" && script.trim() !== "" && !NPM_PLACEHOLDER.test(script);
}
