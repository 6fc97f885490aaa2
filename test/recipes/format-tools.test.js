import { spawnSync } from "node:child_process";
import { createServer } from "node:http";
import { userInfo } from "node:os";
import path from "node:path";
import { describe, expect, test } from "vitest";
import {
  CONFIG,
  configWith,
  REPO,
  sandbox,
  WINDOWS,
  withRecipe,
  write,
} from "../support/sandbox.js";

// The real tools. One that is not on PATH shows as skipped. dprint also needs DPRINT_TYPESCRIPT_PLUGIN,
// the path of plugin.wasm in @dprint/typescript.

const SILENT = { code: 0, out: "", err: "" };
const ENV = {
  PATH: [path.join(REPO, "node_modules/.bin"), process.env.PATH].join(path.delimiter),
  RUSTUP_HOME: process.env.RUSTUP_HOME ?? path.join(userInfo().homedir, ".rustup"),
};
const PLUGIN = process.env.DPRINT_TYPESCRIPT_PLUGIN;

function lacks(program) {
  if (WINDOWS || (program === "dprint" && !PLUGIN)) return true;
  const { env } = sandbox({}, { git: false });
  const flag = program === "gofmt" ? "-l" : "--version";
  return spawnSync(program, [flag], { env: { ...env, ...ENV }, input: "package a\n" }).status !== 0;
}

function project(files, options = {}) {
  const box = sandbox({ [CONFIG]: configWith({ format: options }), ...files });
  const edited = (file) => box.judge("format", write(file, "PostToolUse"), { env: ENV });
  return Object.assign(box, { edited });
}

const JS = { type: "js", ugly: 'a( "✔" )', neat: "a('✔');\n", broken: "a;\nlet = = ;\n" };
const PYTHON = { type: "py", ugly: "a( 'é' )\r\n", neat: "a('é')\r\n", broken: "a\ndef (\n" };

// Each config changes a default and leaves out gen/, or vendor/ for gofmt.
const FORMATTERS = {
  prettier: { ...JS, config: { ".prettierrc": { singleQuote: true }, ".prettierignore": "gen" } },
  biome: {
    ...JS,
    config: {
      "biome.json": {
        files: { includes: ["**", "!gen"] },
        javascript: { formatter: { quoteStyle: "single" } },
      },
    },
  },
  oxfmt: { ...JS, config: { ".oxfmtrc.json": { singleQuote: true, ignorePatterns: ["gen"] } } },
  dprint: {
    ...JS,
    config: {
      "dprint.json": {
        plugins: [PLUGIN],
        excludes: ["gen"],
        typescript: { quoteStyle: "preferSingle" },
      },
    },
  },
  ruff: {
    ...PYTHON,
    config: { "ruff.toml": 'extend-exclude = ["gen"]\n[format]\nquote-style = "single"\n' },
  },
  black: {
    ...PYTHON,
    config: {
      "pyproject.toml": `[tool.black]\nskip-string-normalization = true\nforce-exclude = "a b\\\\.py"
extend-exclude = '''\n(\n  ^/gen/  # generated\n  | _pb2\n)\n'''\n[tool.other]\nexclude = "src"\n`,
    },
  },
  gofmt: {
    type: "go",
    ugly: "package  a",
    neat: "package a\n",
    broken: "package a\nfunc (",
    ignored: "vendor",
    config: { "go.mod": "module a\n" },
  },
  rustfmt: {
    type: "rs",
    ugly: "mod other;\nasync fn  a(){b()}",
    neat: "mod other;\nasync fn a() {\n\tb()\n}\n",
    broken: "mod a;\nfn (",
    config: {
      "Cargo.toml": '[package]\nedition = "2021"\n',
      "rustfmt.toml": 'hard_tabs = true\nignore = ["gen"]\n',
    },
  },
  "clang-format": {
    type: "c",
    ugly: "int  *a;\n",
    neat: "int* a;\n",
    config: { ".clang-format": "PointerAlignment: Left\n", ".clang-format-ignore": "gen/*\n" },
  },
  shfmt: {
    type: "sh",
    ugly: "if a\nthen\nb\nfi",
    neat: "if a; then\n   b\nfi\n",
    broken: "a\nif then",
    config: {
      ".editorconfig": "[*.sh]\nindent_style = space\nindent_size = 3\n[gen/**]\nignore = true\n",
    },
  },
};

for (const [program, sample] of Object.entries(FORMATTERS)) {
  const { type, ugly, neat, broken, ignored = "gen", config } = sample;

  test.skipIf(lacks(program))(`${program} follows its config, and changes one file`, async () => {
    const [edited, other, left] = ["src/[a] it's $x", "src/other", `${ignored}/a`].map(
      (name) => `${name}.${type}`,
    );
    const box = project({ ...config, [edited]: ugly, [other]: ugly, [left]: ugly });
    box.commit();
    expect(await box.edited(edited)).toMatchObject(SILENT);
    expect(await box.edited(left)).toMatchObject(SILENT);
    expect(box.read(edited)).toBe(neat);
    expect(box.git("status", "--porcelain", "-z")).toBe(` M ${edited}\0`);

    // clang-format formats any text.
    if (!broken) return;
    box.write(other, broken);
    const { answer } = await box.edited(other);
    expect(answer).toMatchObject({
      hookSpecificOutput: { additionalContext: expect.stringContaining(`\n${other}:2: `) },
    });
    expect(box.read(other)).toBe(broken);
  });
}

test.skipIf(lacks("dprint"))("dprint downloads no plugin", async () => {
  let requests = 0;
  const server = createServer((_request, response) => response.end(String(++requests)));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const plugins = [`http://127.0.0.1:${server.address().port}/typescript-1.wasm`];
  const box = withRecipe("format", { "dprint.json": { plugins }, "a.js": JS.ugly });
  const { text } = await box.fire("format", write("a.js", "PostToolUse"), { env: ENV });
  server.close();
  expect([requests, text]).toEqual([0, expect.stringContaining("would have to download")]);
});

const DEBUGGER = { file: "a.js", line: "debugger;\n", rule: /no-?debugger/i };
const LINTERS = {
  eslint: {
    ...DEBUGGER,
    config: {
      "eslint.config.mjs":
        'console.log("hi"); export default [{ ignores: ["gen"] }, { rules: { "no-debugger": 1 } }]',
    },
  },
  biome: { ...DEBUGGER, config: { "biome.json": { files: { includes: ["**", "!gen"] } } } },
  oxlint: { ...DEBUGGER, config: { ".oxlintrc.json": { ignorePatterns: ["gen"] } } },
  ruff: {
    file: "a.py",
    line: 'print(f"a")\n',
    rule: /F541/,
    config: { "ruff.toml": 'fix = true\nexclude = ["gen"]\n[lint]\nselect = ["F"]\n' },
  },
  shellcheck: {
    file: "a.sh",
    line: "echo $1\n",
    rule: /SC2086/,
    config: { ".shellcheckrc": "shell=sh\n" },
  },
};

describe("lint=true", () => {
  for (const [program, { file, line, rule, config }] of Object.entries(LINTERS)) {
    test.skipIf(lacks(program))(`${program} reports the new line, and fixes nothing`, async () => {
      const box = project({ ...config, [file]: line }, { lint: true });
      box.commit();
      box.write(file, line + line);
      const { text } = await box.edited(file);
      expect(text.split("\n").slice(1)).toEqual([expect.stringMatching(`^${file}:2: `)]);
      expect(text).toMatch(rule);
      expect(box.read(file)).toBe(line + line);

      // ShellCheck has no ignore rules.
      if (program === "shellcheck") return;
      box.write(`gen/${file}`, line);
      expect(await box.edited(`gen/${file}`)).toMatchObject(SILENT);
    });
  }
});
