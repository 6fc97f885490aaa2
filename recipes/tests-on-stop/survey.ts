import { join, posix } from "node:path";
import type { Environment } from "../../src/base/index.ts";
import { git, isOnPath, kindOf, objectIn, parseObject, readIfAble } from "../../src/base/index.ts";
import { packageManagerOf } from "../package-manager.ts";
import { hasTestScript, pytestOf, scriptCommand } from "./test-command.ts";

// The `run` rules that `init` proposes: for each part of a project its type check, then its quick
// tests. None of the project's code runs.

/** A part of a project that is in one language. */
interface Part {
  path: string;
  /** All files that git knows in it, from its folder. */
  files: string[];
}

interface Language {
  manifests: string[];
  /** The language's files, for a part that shares the root with other parts. */
  pattern: string;
  commands(part: Part): string[] | Promise<string[]>;
}

/** With more packages than this, a workspace is too large to test whole at each stop. */
const MAX_PACKAGES = 5;
const MAX_GO_PACKAGES = 30;
const NO_PART =
  /(?:^|\/)(?:\..*|examples?|samples?|demos?|fixtures?|templates?|vendor|third_party|docs?|website|tests?|e2e|bench\w*|fuzz|scripts|tools)(?:\/|$)/i;
const TYPE_CHECKS = [
  "typecheck",
  "type-check",
  "check-types",
  "check:types",
  "types:check",
  "test:types",
  "tsc",
];
const TESTS = ["test:unit", "test:fast", "test:quick", "unit", "test"];
const NOT_QUICK =
  /playwright|cypress|karma|wdio|puppeteer|testcafe|nightwatch|vscode-test|web-test-runner|\bng test|--browser|e2e|docker|--watch(?!(?:All)?=false)/;
/** What such a script runs is in other packages, which get rules of their own. */
const DELEGATES =
  /\b(?:nx|turbo|lerna|rush|moon|cd)\b| (?:-r|--recursive|-ws?|--workspaces?|--filter|-F|--prefix|--cwd|-C)\b|\bworkspaces? /;

const LANGUAGES: Language[] = [
  {
    manifests: ["package.json"],
    pattern: "*.{js,jsx,mjs,cjs,ts,tsx,mts,vue,svelte,json}",
    commands: nodeCommands,
  },
  {
    manifests: ["pyproject.toml", "setup.cfg", "pytest.ini"],
    pattern: "*.py",
    commands: pythonCommands,
  },
  {
    manifests: ["Cargo.toml"],
    pattern: "*.rs",
    commands: ({ files }) =>
      packagesIn(files, /Cargo\.toml$/) <= MAX_PACKAGES ? ["cargo test"] : [],
  },
  {
    manifests: ["go.mod"],
    pattern: "*.go",
    commands({ files }) {
      const count = packagesIn(files, /_test\.go$/);
      return count > 0 && count <= MAX_GO_PACKAGES ? ["go test ./..."] : [];
    },
  },
];

export async function proposeRules(root: string, env: Environment): Promise<string[]> {
  const listed = git(root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], env);
  const files =
    listed?.split("\0") ??
    LANGUAGES.flatMap(({ manifests }) => manifests).filter((name) => kindOf(join(root, name)));
  const parts = LANGUAGES.flatMap((language) => {
    const manifests = files.filter((file) => language.manifests.includes(posix.basename(file)));
    const folders = [...new Set(manifests.map((file) => file.replace(/[^/]*$/, "")))];
    return folders
      .filter((folder) => /^(?:[\w.@ -]+\/){0,2}$/.test(folder) && !NO_PART.test(folder))
      .sort()
      .map((folder) => ({ folder, language }));
  });
  const isMixed = new Set(parts.map(({ language }) => language)).size > 1;

  const covered: typeof parts = [];
  const rules: string[] = [];
  for (const { folder, language } of parts) {
    const own = parts.filter((part) => part.language === language);
    const isCovered = covered.some(
      (part) => part.language === language && folder.startsWith(part.folder),
    );
    if (isCovered || (folder && own.length > MAX_PACKAGES + 1)) continue;
    const path = join(root, folder);
    const inside = files
      .filter((file) => file.startsWith(folder))
      .map((file) => file.slice(folder.length));
    const commands = (await language.commands({ path, files: inside })).filter((command) => {
      const [program = ""] = command.split(" ");
      return /[\\/]/.test(program) || isOnPath(program, env);
    });
    if (commands.length > 0) covered.push({ folder, language });
    rules.push(
      ...commands.map((command) => `${folder || (isMixed ? language.pattern : "./")}: ${command}`),
    );
  }
  return rules;
}

function packagesIn(files: string[], sign: RegExp): number {
  return new Set(
    files
      .filter((file) => sign.test(file) && !NO_PART.test(posix.dirname(`x/${file}`)))
      .map(posix.dirname),
  ).size;
}

async function nodeCommands({ path, files }: Part): Promise<string[]> {
  const text = readIfAble(join(path, "package.json")) ?? "";
  const scripts = objectIn(parseObject(text), "scripts");
  /** A script with those that it calls by name, or that run around it. */
  const expanded = (name: string): string => {
    const names = new Set([name]);
    for (const each of names) {
      const words = [
        `pre${each}`,
        `post${each}`,
        ...String(scripts[each]).split(/[\s"']+|(?<=npm):/),
      ];
      const isCalled = (other: string): boolean =>
        words.some(
          (word) =>
            word === other || (word.endsWith("*") && other.startsWith(word.replace(/\*+$/, ""))),
        );
      for (const other of Object.keys(scripts).filter(isCalled)) names.add(other);
    }
    return Array.from(names, (each) => ` ${scripts[each]}`).join("");
  };
  const isLarge = packagesIn(files, /package\.json$/) > MAX_PACKAGES + 1;
  const hasWorkspaces = text.includes('"workspaces"') || files.includes("pnpm-workspace.yaml");
  const suits = (name: string): boolean =>
    typeof scripts[name] === "string" &&
    (name !== "test" || hasTestScript(text)) &&
    !NOT_QUICK.test(expanded(name)) &&
    !DELEGATES.test(expanded(name)) &&
    !(isLarge && hasWorkspaces);
  const { name: manager } = await packageManagerOf(path);
  return [TYPE_CHECKS, TESTS]
    .flatMap((names) => names.filter(suits).slice(0, 1))
    .map((name) => scriptCommand(manager, name));
}

function pythonCommands({ path, files }: Part): string[] {
  const pytest = pytestOf(path);
  const manifest = readIfAble(join(path, "pyproject.toml")) ?? "";
  if (!pytest || packagesIn(files, /pyproject\.toml$/) > MAX_PACKAGES) return [];
  // Only a checker that is told which files to read does the same for everyone.
  const checksTypes =
    /^\[tool\.mypy\]\r?\n(?:(?!\[).*\r?\n){0,60}?(?:files|packages) *=/m.test(manifest) &&
    /["'\n]mypy\b/.test(manifest);
  const unit = ["tests/unit", "test/unit", "tests/unit_tests"].find((folder) =>
    kindOf(join(path, folder)),
  );
  const isQuick = unit || !/playwright|selenium|testcontainers/.test(manifest);
  return [
    ...(checksTypes ? [pytest.replace("pytest", "mypy")] : []),
    ...(isQuick ? [unit ? `${pytest} ${unit}` : pytest] : []),
  ];
}
