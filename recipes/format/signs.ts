import { attempt, parseObject } from "../../src/base/index.ts";
import {
  BIOME,
  BLACK,
  CLANG_FORMAT,
  DPRINT,
  type Formatter,
  GOFMT,
  OXFMT,
  PRETTIER,
  RUFF,
  RUSTFMT,
  SHFMT,
} from "./formatters.ts";
import type { FileLanguage } from "./source.ts";
import type { Signs, Test } from "./tools.ts";
import { filesIn, textOf } from "./tools.ts";

// How to tell which formatter a project uses.

export const BIOME_CONFIGS = ["biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"];
export const RUFF_CONFIGS = [".ruff.toml", "ruff.toml"];
export const PRE_COMMIT = [".pre-commit-config.yaml"];
export const PYTHON_DEPENDENCIES = [
  "pyproject.toml",
  "Pipfile",
  "requirements.txt",
  "requirements-dev.txt",
  "dev-requirements.txt",
];

const CODE = ["js", "cjs", "mjs", "ts", "cts", "mts"];
const PRETTIER_CONFIGS = [
  ".prettierrc",
  ...["json", "json5", "yaml", "yml", "toml", ...CODE].map((type) => `.prettierrc.${type}`),
  ...CODE.map((type) => `prettier.config.${type}`),
];
const DPRINT_CONFIGS = ["dprint.json", "dprint.jsonc", ".dprint.json", ".dprint.jsonc"];

/** The plugins that format each language, where they are not named after it. */
const DPRINT_PLUGINS: Partial<Record<FileLanguage, string>> = {
  javascript: "typescript|biome|oxc|prettier",
  json: "json|biome|prettier",
  css: "malva|prettier",
  scss: "malva|prettier",
  component: "markup|prettier",
  html: "markup|prettier",
  markdown: "markdown|prettier",
  yaml: "yaml|prettier",
  python: "ruff",
  go: "gofumpt",
  rust: "rustfmt",
  c: "clang",
  shell: "shfmt",
  other: "dockerfile|jupyter|mago|roslyn|sql|exec|prettier",
};

const SHFMT_SETTING =
  /^[ \t]*(?:shell_variant|binary_next_line|switch_case_indent|space_redirects|keep_padding|function_next_line) *=|^\[\[(?:shell|bash)\]\]/m;
const INDENT_FOR_SHELL = /^\[.{0,200}[.{,](?:ba)?sh\b.{0,200}\]\s[^[]{0,500}?^[ \t]*indent_/m;

const OTHER_PYTHON_FORMATTER = /\b(?:yapf|pyink|autopep8|darker|ufmt)\b|^\[tool\.blue\]/m;
const RUFF_LINTS = /\bid: *ruff(?:-check)?[ \t\r]*(?:#|$)/m;

export const FORMATTER_SIGNS: Signs<Formatter> = {
  configs: [
    [BIOME, BIOME_CONFIGS, biomeSets("formatter", true)],
    [OXFMT, [".oxfmtrc.json", ".oxfmtrc.jsonc", "oxfmt.config.ts", "oxfmt.config.mts"]],
    [DPRINT, DPRINT_CONFIGS, hasDprintPlugin],
    [PRETTIER, PRETTIER_CONFIGS],
    [PRETTIER, ["package.json"], hasKey("prettier")],
    // Biome and Ruff are linters too. Beside another formatter's config, they may be only that.
    [BIOME, BIOME_CONFIGS, biomeSets("formatter", undefined)],
    [RUFF, [...RUFF_CONFIGS, "pyproject.toml"], matches(/^\[(?:tool\.ruff\.)?format\]/m)],
    [RUFF, PRE_COMMIT, matches(/\bid: *ruff-format\b/)],
    [BLACK, ["pyproject.toml"], matches(/^\[tool\.black\]/m)],
    [BLACK, PRE_COMMIT, matches(/\bid: *black\b/)],
    [BLACK, PYTHON_DEPENDENCIES, requires("black")],
    [RUFF, RUFF_CONFIGS, ruffAlsoFormats],
    [RUFF, ["pyproject.toml"], both(matches(/^\[tool\.ruff\b/m), ruffAlsoFormats)],
    [GOFMT, ["go.mod", "go.work"]],
    [RUSTFMT, [".rustfmt.toml", "rustfmt.toml", "Cargo.toml"]],
    [CLANG_FORMAT, [".clang-format", "_clang-format"]],
    [SHFMT, [".editorconfig"], matches(SHFMT_SETTING)],
    [SHFMT, [".editorconfig"], matches(INDENT_FOR_SHELL)],
  ],
  mentions: [
    [OXFMT, ["package.json"], dependsOn("oxfmt")],
    [PRETTIER, ["package.json"], dependsOn("prettier")],
    [RUFF, PYTHON_DEPENDENCIES, both(requires("ruff"), ruffAlsoFormats)],
  ],
};

export function matches(pattern: RegExp): Test {
  return (text) => pattern.test(text);
}

function both(first: Test, second: Test): Test {
  return async (...given) => (await first(...given)) && second(...given);
}

/** Ruff only lints where another tool formats, or where pre-commit runs its linter alone. */
function ruffAlsoFormats(
  _text: string,
  _language: FileLanguage,
  folders: readonly string[],
): boolean {
  const configs = filesIn(folders, [...PYTHON_DEPENDENCIES, ...PRE_COMMIT, "setup.cfg", "tox.ini"]);
  const text = configs.map(textOf).join("\n");
  const lintsOnly = RUFF_LINTS.test(text) && !text.includes("ruff-format");
  const hasOther =
    OTHER_PYTHON_FORMATTER.test(text) || filesIn(folders, [".style.yapf"]).length > 0;
  return !lintsOnly && !hasOther;
}

/** For package.json. */
export function hasKey(key: string): Test {
  return (text) => parseObject(text)?.[key] !== undefined;
}

export function dependsOn(name: string): (text: string) => boolean {
  return (text) => {
    const { dependencies, devDependencies } = attempt(() => JSON.parse(text)) ?? {};
    return name in { ...dependencies, ...devDependencies };
  };
}

/** For a Python requirement, on a line of its own or in a list. `profile = "black"` is none. */
export function requires(name: string): Test {
  return matches(
    new RegExp(String.raw`(?:^[ \t]*["']?|[[,] ?["'])${name}(?:[ \t]*[<>=~!;["']|\r?$)`, "m"),
  );
}

/** Whether Biome's config turns a part on, turns it off, or is silent about it. */
export function biomeSets(part: "formatter" | "linter", wanted: boolean | undefined): Test {
  return async (text, language) => {
    const config = attempt(() => JSON.parse(text)) ?? (await import("jsonc-parser")).parse(text);
    const [own, general] = [config?.[language]?.[part], config?.[part]];
    // Biome formats only the script in a Vue or Svelte file, so any other formatter comes first.
    const isOn = language === "component" || !(own ?? general) ? undefined : true;
    return ((own?.enabled ?? general?.enabled) === false ? false : isOn) === wanted;
  };
}

function hasDprintPlugin(text: string, language: FileLanguage): boolean {
  const [, plugins = ""] = /"plugins"\s*:\s*\[([^\]]*)/.exec(text) ?? [];
  const names = DPRINT_PLUGINS[language] ?? language;
  // A plugin's address may end in `.json`, and a config that extends another may have any plugin.
  return new RegExp(`[/_-](?:${names})`).test(plugins) || text.includes('"extends"');
}
