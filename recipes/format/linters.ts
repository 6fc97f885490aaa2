import { attempt } from "../../src/base/index.ts";
import { BIOME, BIOME_FLAGS, RUFF } from "./formatters.ts";
import {
  BIOME_CONFIGS,
  biomeSets,
  dependsOn,
  hasKey,
  matches,
  PRE_COMMIT,
  PYTHON_DEPENDENCIES,
  RUFF_CONFIGS,
  requires,
} from "./signs.ts";
import type { Problem, ProjectTool, Signs } from "./tools.ts";

export interface Linter extends ProjectTool {
  /** The arguments that go before the file. None of them lets the linter change anything. */
  args: string[];
  read(stdout: string): Problem[];
  /** What it says if it fails on a file that its config leaves out. */
  ignoredFile?: RegExp;
}

interface EslintResult {
  messages: { line?: number; message: string; ruleId: string | null }[];
}

interface RuffProblem {
  code: string | null;
  message: string;
  location: { row: number };
}

const ESLINT: Linter = {
  name: "ESLint",
  program: "eslint",
  languages: ["javascript", "component"],
  args: ["--format", "json"],
  read: (stdout) =>
    jsonList<EslintResult>(stdout)
      .flatMap(({ messages }) => messages)
      .map(({ line, message, ruleId }) => problem(line, message, ruleId)),
};

const BIOME_LINT: Linter = {
  ...BIOME,
  args: ["lint", "--max-diagnostics=none", ...BIOME_FLAGS],
  read: eachMatch(
    /^::(?:error|warning) title=(?<rule>[^,]+),.*?,line=(?<line>\d+).*?::(?<message>.+)/gm,
  ),
};

const OXLINT: Linter = {
  name: "oxlint",
  program: "oxlint",
  languages: ["javascript", "component"],
  ignoreFiles: [".gitignore"],
  args: ["--format=unix"],
  ignoredFile: /^No files found/,
  read: eachMatch(/:(?<line>\d+):\d+: (?<message>.+)/g),
};

const RUFF_CHECK: Linter = {
  ...RUFF,
  args: "check --no-fix --no-fix-only --no-cache --force-exclude --output-format=json".split(" "),
  read: (stdout) =>
    jsonList<RuffProblem>(stdout).map(({ code, message, location }) =>
      problem(location.row, message, code),
    ),
};

const SHELLCHECK: Linter = {
  name: "ShellCheck",
  program: "shellcheck",
  languages: ["shell"],
  args: ["--format=gcc"],
  read: eachMatch(/:(?<line>\d+):\d+: (?:error|warning|note): (?<message>.+)/g),
};

const ESLINT_CONFIGS = [
  ...["js", "mjs", "cjs", "ts", "mts", "cts"].map((type) => `eslint.config.${type}`),
  ...["", ".js", ".cjs", ".json", ".yaml", ".yml"].map((type) => `.eslintrc${type}`),
];
const TASK_FILES = ["Makefile", "justfile", "package.json", "mise.toml", ".tool-versions"];

export const LINTER_SIGNS: Signs<Linter> = {
  configs: [
    [ESLINT, ESLINT_CONFIGS],
    [ESLINT, ["package.json"], hasKey("eslintConfig")],
    [OXLINT, [".oxlintrc.json", ".oxlintrc.jsonc", "oxlint.config.ts"]],
    [BIOME_LINT, BIOME_CONFIGS, biomeSets("linter", true)],
    [BIOME_LINT, BIOME_CONFIGS, biomeSets("linter", undefined)],
    [RUFF_CHECK, RUFF_CONFIGS],
    [RUFF_CHECK, ["pyproject.toml"], matches(/^\[tool\.ruff\b/m)],
    [SHELLCHECK, [".shellcheckrc", "shellcheckrc"]],
  ],
  mentions: [
    [OXLINT, ["package.json"], dependsOn("oxlint")],
    [RUFF_CHECK, PYTHON_DEPENDENCIES, requires("ruff")],
    [RUFF_CHECK, PRE_COMMIT, matches(/\bid: *ruff(?:-check)?\s/)],
    [SHELLCHECK, [...PRE_COMMIT, ...TASK_FILES], matches(/\bshellcheck\b/)],
  ],
};

function problem(line: number | undefined, message: string, rule?: string | null): Problem {
  return { line, message: rule ? `${message} [${rule}]` : message };
}

function eachMatch(pattern: RegExp): Linter["read"] {
  return (stdout) =>
    Array.from(stdout.matchAll(pattern), ({ groups = {} }) =>
      problem(Number(groups.line), groups.message ?? "", groups.rule),
    );
}

/** ESLint's config is code, and may print before the list. */
function jsonList<Item>(stdout: string): Item[] {
  return attempt(() => JSON.parse(stdout.slice(stdout.search(/^\[(?:[{\]]|$)/m)))) ?? [];
}
