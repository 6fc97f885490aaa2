import { dirname } from "node:path";
import type { Environment } from "../../src/base/index.ts";
import { testPatterns } from "./ignores.ts";
import { PRETTIER_NAME } from "./prettier.ts";
import { LANGUAGES, type SourceText } from "./source.ts";
import { filesIn, type ProjectTool, textOf } from "./tools.ts";

/** A formatter runs in its config's folder. It gets the text on stdin and prints the result, so no other file changes. */
export interface Formatter extends ProjectTool {
  args(source: SourceText): string[];
  /** The formatter writes the file itself. */
  inPlace?: boolean;
  /** For rules of its own that it does not apply to stdin. */
  skips?(source: SourceText): boolean | Promise<boolean>;
  env?: Environment;
  /** Finds the `line` and the `message` in what it prints when it fails. */
  syntaxError?: RegExp;
  /** Finds, in what it prints, that it is only a version manager's stub for a tool that is not installed. */
  absent?: RegExp;
  /** Better words for a failure, where its own would mislead. */
  explain?(printed: string): string | undefined;
}

const SCRIPTS_AND_STYLES = ["javascript", "json", "css", "graphql", "component"] as const;
const WEB = [...SCRIPTS_AND_STYLES, "scss", "html", "markdown", "yaml"] as const;
const LINE_AND_COLUMN = /:(?<line>\d+):\d+: (?<message>.+)/;

/** As a program, it is only for a project that has no Prettier package. */
export const PRETTIER: Formatter = {
  name: PRETTIER_NAME,
  program: "prettier",
  languages: [...WEB, "toml", "other"],
  ignoreFiles: [".prettierignore", ".gitignore"],
  args: ({ file }) => ["--ignore-unknown", "--stdin-filepath", file],
  syntaxError: /SyntaxError: (?<message>.{1,400}?) \((?<line>\d+):\d+\)/,
};

/** Lets Biome pass over a file that it ignores, and report in lines that a program can read. */
export const BIOME_FLAGS = [
  "--no-errors-on-unmatched",
  "--files-ignore-unknown=true",
  "--reporter=github",
];

export const BIOME: Formatter = {
  name: "Biome",
  program: "biome",
  languages: SCRIPTS_AND_STYLES,
  // Biome 1 swaps characters in what it prints, such as a tick for a root sign.
  inPlace: true,
  args: ({ file }) => ["format", "--write", ...BIOME_FLAGS, file],
  syntaxError: /^::error title=parse,.*?,line=(?<line>\d+).*?::(?<message>.+)/m,
};

export const OXFMT: Formatter = {
  name: "oxfmt",
  program: "oxfmt",
  languages: [...WEB, "toml"],
  ignoreFiles: [".prettierignore", ".gitignore"],
  args: ({ file }) => [`--stdin-filepath=${file}`],
  // oxfmt refuses a type that it does not know, and Svelte needs a setting.
  skips: ({ file }) => /\.(?:svelte|astro)$/.test(file),
  syntaxError: /^ +[x\u00d7] (?<message>.+)\n.*?:(?<line>\d+):\d+\]/m,
};

export const DPRINT: Formatter = {
  name: "dprint",
  program: "dprint",
  languages: LANGUAGES,
  args: ({ file }) => ["fmt", "--stdin", file],
  // dprint has no offline switch. With no valid store of certificates, it fails before it connects.
  env: { DPRINT_TLS_CA_STORE: "none" },
  explain: (printed) =>
    printed.includes("certificate store")
      ? "it would have to download a plugin. Run it once yourself: dprint check"
      : undefined,
  syntaxError: /^(?=(?<message>.+)).*?(?: at file:.*?:|\b[Ll]ine )(?<line>\d+)/m,
};

export const RUFF: Formatter = {
  name: "Ruff",
  program: "ruff",
  languages: ["python"],
  ignoreFiles: [".ignore", ".gitignore"],
  args: ({ file }) => ["format", "--no-cache", "--force-exclude", "--stdin-filename", file],
  syntaxError: /Failed to parse .*?:(?<line>\d+):\d+: (?<message>.+)/,
};

export const BLACK: Formatter = {
  name: "Black",
  program: "black",
  languages: ["python"],
  ignoreFiles: [".gitignore"],
  args({ file, folders }) {
    const excluded = blackExcludes(filesIn(folders, ["pyproject.toml"]).map(textOf).join("\n"));
    return ["--quiet", "--force-exclude", excluded, "--stdin-filename", file, "-"];
  },
  syntaxError: /(?=(?<message>(?:Cannot|failed to) parse.+)).*?(?:: |, line )(?<line>\d+)/,
};

export const GOFMT: Formatter = {
  name: "gofmt",
  program: "gofmt",
  languages: ["go"],
  args: () => [],
  // As `go fmt ./...` does.
  skips: ({ name }) => /(?:^|\/)(?:vendor|testdata)\//.test(name),
  syntaxError: LINE_AND_COLUMN,
};

export const RUSTFMT: Formatter = {
  name: "rustfmt",
  program: "rustfmt",
  languages: ["rust"],
  args({ folders }) {
    // A package may take its edition from the workspace above it.
    const manifests = filesIn(folders, ["Cargo.toml"]).map(textOf).join("\n");
    const [, edition] = /^[ \t]*(?:package\.)?edition *= *["'](\d+)/m.exec(manifests) ?? [];
    return ["--color=never", ...(edition ? ["--edition", edition] : [])];
  },
  async skips({ file, folders }) {
    const [config] = filesIn(folders, [".rustfmt.toml", "rustfmt.toml"]);
    if (!config) return false;
    const [, list = ""] = /^[ \t]*ignore *= *\[([^\]]*)/m.exec(textOf(config)) ?? [];
    const patterns = Array.from(list.matchAll(/["']([^"'\n]+)["']/g), ([, path = ""]) => path);
    return (await testPatterns(patterns, dirname(config), file)).ignored;
  },
  syntaxError: /^error\S*: (?<message>.+)\n +--> <stdin>:(?<line>\d+)/m,
  absent: /^error: (?:(?:toolchain )?'[^']+' is not installed|rustup could not choose)/m,
};

export const CLANG_FORMAT: Formatter = {
  name: "clang-format",
  program: "clang-format",
  languages: ["c"],
  // clang-format follows .clang-format-ignore only for a file that it opens itself.
  args: ({ file }) => [file],
};

export const SHFMT: Formatter = {
  name: "shfmt",
  program: "shfmt",
  languages: ["shell"],
  args({ file, folders }) {
    // Versions before 3.8 refuse the flag, so it is given only where it is needed.
    const configs = filesIn(folders, [".editorconfig"]).map(textOf).join("\n");
    const hasIgnores = /^[ \t]*ignore *= *true/m.test(configs);
    return [...(hasIgnores ? ["--apply-ignore"] : []), "--filename", file];
  },
  syntaxError: LINE_AND_COLUMN,
};

const BLACK_DEFAULT = String.raw`/(\.(direnv|eggs|hg|nox|svn|tox|venv)|__pypackages__|_build|buck-out|build|dist|venv)/`;
const BLACK_EXCLUDE = /^[ \t]*((?:extend|force)[-_])?exclude *= *('''|"""|'|")(.*?)\2/gms;

/** All that Black leaves out, as one pattern. For a file that it is given, it follows only `force-exclude`. */
function blackExcludes(pyproject: string): string {
  const [, section = ""] = /^\[tool\.black\](.*?)(?:^\[[\w[]|$(?!.))/ms.exec(pyproject) ?? [];
  const settings = [...section.matchAll(BLACK_EXCLUDE)];
  const patterns = settings.map(([, , quote, written = ""]) => {
    const pattern = quote?.startsWith('"') ? written.replaceAll("\\\\", "\\") : written;
    // Black reads a pattern of several lines as a verbose one.
    return pattern.includes("\n") ? pattern.replace("(?x)", "") : `(?-x:${pattern})`;
  });
  const hasOwnDefault = settings.some(([, prefix]) => !prefix);
  return [...patterns, ...(hasOwnDefault ? [] : [BLACK_DEFAULT])]
    .filter((pattern) => pattern !== "(?-x:)")
    .map((pattern) => `(?:${pattern}\n)`)
    .join("|");
}
