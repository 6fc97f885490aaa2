import { basename, join } from "node:path";
import { once } from "../base/collections.ts";
import { attempt } from "../base/errors.ts";
import { realDisk } from "../base/files.ts";
import { forwardSlashes } from "../base/paths.ts";
import { readExactly } from "../base/read-file.ts";
import type { Workspace } from "../settings/workspace.ts";

// A project that declares a tool has it on every machine where people work, whatever CI lacks.

/** Files that mean these programs are in use. */
const IMPLIED: [file: RegExp, programs: string][] = [
  [/^uv\.(?:lock|toml)$/, "uv uvx python python3"],
  [/^poetry\.(?:lock|toml)$/, "poetry python python3"],
  [/^Pipfile/, "pipenv python python3"],
  [/^pdm\.lock$/, "pdm"],
  [/^pixi\.(?:lock|toml)$/, "pixi"],
  [/^environment\.ya?ml$/, "conda mamba"],
  [
    /^(?:pyproject\.toml|setup\.py|requirements.*\.txt|\.python-version)$/,
    "python python3 pip pip3",
  ],
  [/^go\.(?:mod|work)$/, "go gofmt"],
  [/^\.golangci\./, "golangci-lint"],
  [/^(?:Cargo\.toml|rust-toolchain)/, "cargo rustc rustfmt rustup"],
  [/^(?:bun\.lockb?|bunfig\.toml|\.bun-version)$/, "bun bunx"],
  [/^deno\.(?:jsonc?|lock)$/, "deno"],
  [/^pnpm-(?:lock|workspace)\.yaml$/, "pnpm pnpx"],
  [/^(?:yarn\.lock|\.yarnrc)/, "yarn"],
  [/^package\.json$/, "node npm npx"],
  [/^(?:Gemfile|\.ruby-version)$/, "ruby bundle gem rake"],
  [/^composer\.json$/, "php composer"],
  [/^mix\.exs$/, "mix elixir"],
  [/^pubspec\.yaml$/, "dart flutter"],
  [/^Package\.swift$|\.xcodeproj$/, "swift xcodebuild xcrun"],
  [/^pom\.xml$/, "mvn java"],
  [/^(?:build|settings)\.gradle/, "gradle java"],
  [/^build\.sbt$/, "sbt"],
  [/^(?:deps|bb)\.edn$/, "clj clojure bb"],
  [/^build\.zig$/, "zig"],
  [/^(?:stack\.yaml|cabal\.project)$|\.cabal$/, "stack cabal"],
  [/^global\.json$|\.(?:slnx?|[cf]sproj)$/, "dotnet"],
  [/^CMakeLists\.txt$/, "cmake"],
  [/^(?:GNUm|M|m)akefile$/, "make"],
  [/^\.?justfile$/i, "just"],
  [/^Taskfile\./, "task"],
  [/^(?:MODULE\.bazel|\.bazelversion)$/, "bazel bazelisk"],
  [/^(?:Dockerfile|(?:docker-)?compose\.ya?ml)$/, "docker docker-compose"],
  [/^(?:flake|shell)\.nix$/, "nix nix-shell"],
  [/^devbox\.json$/, "devbox"],
  [/^\.envrc$/, "direnv"],
  [/^\.?mise\.toml$/, "mise"],
  [/^\.tool-versions$/, "asdf mise"],
  [/^\.pre-commit-config\.yaml$/, "pre-commit prek"],
  [/^\.?lefthook\./, "lefthook"],
  [/^\.?ruff\.toml$/, "ruff"],
  [/^\.clang-format$/, "clang-format"],
  [/^\.rubocop\.yml$/, "rubocop"],
  [/^\.?stylua\.toml$/, "stylua"],
  [/^\.shellcheckrc$/, "shellcheck"],
  [/^\.?dprint\.jsonc?$/, "dprint"],
  [/^\.gitleaks\.toml$/, "gitleaks"],
  [/^\.swiftformat$/, "swiftformat"],
  [/^\.swiftlint\.yml$/, "swiftlint"],
  [/\.tf$/, "terraform tofu"],
];

const EVERY_WORD = /[a-z][\w-]*/gi;

/** Files that list tools, and what in each is a tool's name. */
const LISTS: [file: RegExp, names: RegExp][] = [
  [/(?:^|\/)\.?mise(?:\/config)?(?:\.\w+)?\.toml$/, EVERY_WORD],
  [/\/(?:\.tool-versions|\.prototools|Brewfile|aqua\.ya?ml|\.?devcontainer\.json)$/, EVERY_WORD],
  [/\/(?:(?:flake|shell|devenv)\.nix|devbox\.json|pixi\.toml|environment\.ya?ml)$/, EVERY_WORD],
  [/\/(?:requirements[\w-]*\.txt|Pipfile|Gemfile)$/, EVERY_WORD],
  // A `tool` line, alone or in a block, ends in the program's name.
  [/\/go\.mod$/, /(?<=\/)[\w-]+$/gm],
  // A tool's table, a dependency as a key, or one in a list.
  [/\/pyproject\.toml$/, /(?<=^\[tool\.)[\w-]+|^[\w-]+(?= ?=)|(?<=")[\w-]+(?= ?["<>=~![])/gm],
  // A package's own programs are not on a hook's PATH, so only its runtimes count.
  [
    /\/package\.json$/,
    /(?<="packageManager": ?")[\w-]+|(?<="(?:@types\/)?)(?:bun|deno|pnpm|yarn)(?=(?:-types)?":)/g,
  ],
];

/** Names in such lists that are not the names of the programs. */
const PROVIDES: Record<string, string> = {
  nodejs: "node npm npx",
  node: "npm npx",
  golang: "go gofmt",
  go: "gofmt",
  rust: "cargo rustc rustfmt",
  python: "python3 pip",
  uv: "uvx",
  bun: "bunx",
  ruby: "bundle gem",
  elixir: "mix",
  "poetry-core": "poetry",
  ripgrep: "rg",
  "github-cli": "gh",
};

const MAX_FOLDERS = 300;
const SKIPPED = /^(?:node_modules|\.git|\.?venv|vendor|target|dist|build)$/;

/** The files at the top of a project, and two levels down, where a monorepo has its packages. */
function filesNearTop(roots: string[]): string[] {
  const files: string[] = [];
  const folders = [...new Set(roots)].map((path) => ({ path, depth: 0 }));
  for (const { path, depth } of folders) {
    for (const { name, isFolder } of realDisk.list(path)) {
      files.push(join(path, name));
      const enters = isFolder && depth < 2 && folders.length < MAX_FOLDERS && !SKIPPED.test(name);
      if (enters) folders.push({ path: join(path, name), depth: depth + 1 });
    }
  }
  return files;
}

function listedIn(file: string): string[] {
  const names = LISTS.find(([is]) => is.test(forwardSlashes(file)))?.[1];
  const text = names && attempt(() => readExactly(file, 1));
  const words = (names && text?.replace(/(?<!\S)#.*/g, "").match(names)) || [];
  return words.flatMap((word) =>
    Object.hasOwn(PROVIDES, word) ? [word, ...(PROVIDES[word]?.split(" ") ?? [])] : word,
  );
}

/** Each program that the project declares, with the file that does. */
export const declaredTools = once(({ project, git }: Workspace): Map<string, string> => {
  const declared = new Map<string, string>();
  for (const file of filesNearTop([project, git?.root ?? project])) {
    const name = basename(file);
    const implied = IMPLIED.flatMap(([is, programs]) => (is.test(name) ? programs.split(" ") : []));
    for (const program of [...implied, ...listedIn(file)]) {
      if (!declared.has(program)) declared.set(program, file);
    }
  }
  return declared;
});
