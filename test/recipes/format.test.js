import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { startOnWindows } from "../../recipes/format/programs.ts";
import { ruleProblem } from "../../recipes/format/run-rules.ts";
import { FORMATTER_SIGNS } from "../../recipes/format/signs.ts";
import { openSource } from "../../recipes/format/source.ts";
import { formattersOf, missingFormatter, missingPrettier } from "../../recipes/format/survey.ts";
import { findTool } from "../../recipes/format/tools.ts";
import {
  bash,
  CONFIG,
  configWith,
  FOLDER,
  patch,
  sandbox,
  WINDOWS,
  write,
} from "../support/sandbox.js";

// The logic, with stand-in programs. format-tools.test.js runs the real ones.

const SILENT = { code: 0, out: "", err: "" };
const script = (body) => `#!/bin/sh\necho "$0 $*" >> "$HOME/runs"\n${body}\n`;
const SHOUT = script("tr a-z A-Z");

function project(files, options = {}) {
  const box = sandbox({ [CONFIG]: configWith({ format: options }), ...files });
  const env = { PATH: `${box.path("~/bin")}:${box.env.PATH}` };
  return Object.assign(box, {
    send: (event) => box.judge("format", event, { env }),
    edited: (file) => box.send(write(file, "PostToolUse")),
    runs: () => (box.has("~/runs") ? box.read("~/runs").trim().split("\n") : []),
  });
}

const devDependency = (name) => ({ devDependencies: { [name]: "1" } });
const dprint = (plugin) => ({ plugins: [`https://plugins.dprint.dev/${plugin}-0.1.0.wasm`] });

test.each([
  ["Prettier", "a.ts", { ".prettierrc.yaml": "" }],
  ["Prettier", "a.md", { "package.json": { prettier: "@shop/config" } }],
  ["Prettier", "a.css", { "package.json": `\uFEFF${JSON.stringify(devDependency("prettier"))}` }],
  ["Biome", "ui/a.ts", { "ui/biome.json": {}, ".prettierrc": "" }],
  ["Prettier", "ui/a.md", { "ui/biome.json": {}, ".prettierrc": "" }],
  ["Prettier", "ui/a.ts", { "biome.json": {}, "ui/.prettierrc": "" }],
  ["Biome", "ui/a.ts", { "biome.json": {}, "ui/package.json": devDependency("prettier") }],
  ["Biome", "a.ts", { "biome.jsonc": '// ours\n{"formatter": {},}', ".prettierrc": "" }],
  ["Prettier", "a.vue", { "biome.json": { formatter: {} }, ".prettierrc": "" }],
  ["Prettier", "a.ts", { "biome.json": { linter: {} }, ".prettierrc": "" }],
  [undefined, "a.ts", { "biome.json": { formatter: { enabled: false } } }],
  [undefined, "a.css", { "biome.json": { css: { formatter: { enabled: false } } } }],
  ["oxfmt", "a.ts", { ".oxfmtrc.json": {} }],
  ["oxfmt", "a.ts", { "package.json": devDependency("oxfmt") }],
  ["dprint", "a.ts", { "dprint.json": dprint("typescript"), ".prettierrc": "" }],
  ["Prettier", "a.ts", { "dprint.json": dprint("markdown"), ".prettierrc": "" }],
  ["Ruff", "a.py", { "dprint.json": dprint("markdown"), "ruff.toml": "" }],
  ["Ruff", "ui/a.py", { "pyproject.toml": "[tool.ruff.lint]\r\n", "ui/.prettierrc": "" }],
  ["Black", "a.py", { "pyproject.toml": "[tool.ruff]\n[tool.black]\n" }],
  ["Black", "a.py", { "ruff.toml": "", "requirements-dev.txt": "black==24.1\n" }],
  ["Black", "a.py", { ".pre-commit-config.yaml": "- id: ruff\n- id: black\n" }],
  ["Ruff", "a.py", { "pyproject.toml": "[tool.black]\n[tool.ruff.format]\n" }],
  ["Ruff", "a.py", { "pyproject.toml": 'dev = ["pytest", "ruff>=0.5"]\n' }],
  [undefined, "a.py", { "pyproject.toml": '[tool.isort]\nprofile = "black"\n' }],
  [undefined, "a.py", { "pyproject.toml": "[tool.ruff.lint]\n[tool.yapf]\n" }],
  [undefined, "a.py", { "ruff.toml": "", "requirements-dev.txt": "ruff\nautopep8\n" }],
  [undefined, "a.py", { "ruff.toml": "", ".pre-commit-config.yaml": "- id: ruff-check\n" }],
  ["gofmt", "svc/cmd/a.go", { "svc/go.mod": "" }],
  ["rustfmt", "src/a.rs", { "Cargo.toml": "" }],
  ["clang-format", "a.hpp", { "_clang-format": "" }],
  [undefined, "a.c", { Makefile: "" }],
  ["shfmt", "a.sh", { ".editorconfig": "[*]\nswitch_case_indent = true\n" }],
  ["shfmt", "bin/run", { ".editorconfig": "[*.{sh,bash}]\r\nindent_size = 2\r\n" }],
  [undefined, "a.sh", { ".editorconfig": "[*.sh]\nend_of_line = lf\n[*]\nindent_size = 2\n" }],
  [undefined, "a.ts", { "../.prettierrc": "" }],
])("%s formats %s beside %j", async (name, file, files) => {
  const box = sandbox({ ...files, [file]: "#!/usr/bin/env bash\n" }, { git: false });
  const found = await findTool(FORMATTER_SIGNS, openSource(box.path(file), box.root));
  expect(found?.tool.name).toBe(name);
});

test.each([
  [false, "a.yaml", "name: {{ .Release.Name }}\n"],
  [false, "a.yaml", 'name: "{{ .Release.Name }}"\n'],
  [false, "a.yml", "{% if x %}\na: 1\n{% endif %}\n"],
  [false, "a.yml", "pool: <%= ENV['POOL'] %>\n"],
  [false, "a.html", "<p>{% block a %}{{ b }}{% endblock %}</p>\n"],
  [true, "a.yml", "if: ${{ github.ref }}\n"],
  [true, "a.yml", 'dest: "{{ home }}/a"\r\n'],
  [true, "a.vue", "<template>{{ a }}</template>\n"],
])("only what is no template is formatted: %s for %s with %j", (isFormatted, file, text) => {
  const box = sandbox({ [file]: text }, { git: false });
  expect(openSource(box.path(file), box.root) !== undefined).toBe(isFormatted);
});

describe.skipIf(WINDOWS)("with a stand-in formatter", () => {
  test("the agent is told of an import that the formatter took out", async () => {
    const text = 'import { a } from "a";\nimport { fresh } from "b";\na();\n';
    const box = project({
      ".oxfmtrc.json": {},
      "~/bin/oxfmt": script("grep -v fresh"),
      "a.ts": text,
    });
    expect((await box.edited("a.ts")).text).toMatch(/removed imports.*\na\.ts: fresh$/);
  });
  const RUFF = { "ruff.toml": "", "~/bin/ruff": SHOUT };

  test("the project's own copy comes first: nearest virtualenv, then PATH", async () => {
    const copies = ["api/.venv/bin/ruff", "venv/bin/ruff", "~/bin/ruff"];
    const box = project({ ...RUFF, ...Object.fromEntries(copies.map((copy) => [copy, SHOUT])) });
    for (const copy of copies) {
      box.write("api/a.py", "a\n");
      expect(await box.edited("api/a.py")).toMatchObject(SILENT);
      expect([box.read("api/a.py"), box.runs().at(-1).split(" format")[0]]).toEqual([
        "A\n",
        box.path(copy),
      ]);
      box.delete(copy);
    }
  });

  test.each([
    "'rustfmt' is not installed for the toolchain 'stable-x86_64-unknown-linux-gnu'.",
    "toolchain '1.50.0-x86_64-unknown-linux-gnu' is not installed",
    "rustup could not choose a version of rustfmt to run, because one wasn't specified",
  ])("rustup's stub counts as no formatter: %s", async (error) => {
    const box = project({ "Cargo.toml": "", "a.rs": "fn  a(){}\n" });
    box.write("~/bin/rustfmt", script(`echo "error: ${error}" >&2; exit 1`));
    expect(await box.edited("a.rs")).toMatchObject(SILENT);
    expect(box.runs()).toHaveLength(1);
  });

  test("a formatter that is named but not installed does not hand the file to another", async () => {
    const box = project({ "biome.json": {}, "ui/.oxfmtrc.json": {}, "ui/a.js": "a\n" });
    box.write("node_modules/.bin/biome", SHOUT);
    expect(
      await box.judge("format", write("ui/a.js", "PostToolUse"), { env: { PATH: "" } }),
    ).toMatchObject(SILENT);
    expect(box.runs()).toEqual([]);
  });

  test.each([
    ["conflict markers", "a.py", "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n"],
    ["one marker left, with CRLF", "a.py", "a\r\n>>>>>>>\r\n"],
    ["a marker after a byte order mark", "a.py", "\uFEFF<<<<<<< HEAD\na\n"],
    ["bytes that are not UTF-8", "a.py", Buffer.from([0xe9, 10])],
    ["no write permission", "a.py", "a\n", 0o444],
    ["a line in .gitignore", "gen/a.py", "a\n"],
    ["a path in node_modules", "node_modules/a.py", "a\n"],
  ])("a file with %s is left alone", async (_what, file, text, mode) => {
    const box = project({ ...RUFF, ".gitignore": "gen\n" });
    box.write(file, text, mode);
    expect(await box.edited(file)).toMatchObject(SILENT);
    expect(box.runs()).toEqual([]);
  });

  test("a line of equals signs is no conflict, and a nearer .gitignore can take a file back", async () => {
    const ignores = { ".gitignore": "*.py\n", "doc/.gitignore": "!a.py\n" };
    const box = project({ ...RUFF, ...ignores, "doc/a.py": "heading\n=======\n" });
    await box.edited("doc/a.py");
    expect(box.read("doc/a.py")).toBe("HEADING\n=======\n");
  });

  test.each([
    ["longer", "cat; echo more", "one two\nmore\n"],
    ["shorter", "cut -c 1-3", "one\n"],
  ])("a hard link gets the %s text too", async (_size, body, text) => {
    const box = project({ ...RUFF, "~/bin/ruff": script(body), "a.py": "one two\n" });
    fs.linkSync(box.path("a.py"), box.path("b.py"));
    await box.edited("a.py");
    expect(box.read("b.py")).toBe(text);
  });

  test.skipIf(process.getuid?.() !== 0)("a file keeps its owner and mode", async () => {
    const box = project({ ...RUFF, "a.py": "a\n" });
    fs.chownSync(box.path("a.py"), 1234, 5678);
    fs.chmodSync(box.path("a.py"), 0o2774);
    await box.edited("a.py");
    expect(fs.statSync(box.path("a.py"))).toMatchObject({ uid: 1234, gid: 5678, mode: 0o102774 });
    expect(box.read("a.py")).toBe("A\n");
  });

  test.each([
    ["prints nothing", "true", "a\n"],
    ["is slower than the next edit", "echo newer > a.py; echo A", "newer\n"],
  ])("nothing is lost when it %s", async (_what, body, text) => {
    const box = project({ ...RUFF, "~/bin/ruff": script(body), "a.py": "a\n" });
    expect(await box.edited("a.py")).toMatchObject(SILENT);
    expect(box.read("a.py")).toBe(text);
  });

  test("a syntax error goes to the agent, another failure to the user, and other files are done", async () => {
    const box = project({
      ...RUFF,
      "go.mod": "",
      "Cargo.toml": "",
      "~/bin/gofmt": script("echo '<standard input>:3:1: expected }' >&2; exit 2"),
      "~/bin/rustfmt": script("echo half; echo 'bad config' >&2; exit 1"),
      ...Object.fromEntries(["a.rs", "a.go", "a.py"].map((name) => [name, "a\n"])),
    });
    const added = ["a.rs", "a.go", "a.py"].map((name) => `*** Add File: ${name}`);
    const env = { PATH: `${box.path("~/bin")}:${box.env.PATH}` };
    const { text, answer } = await box.judge("format", patch(added, "PostToolUse"), {
      agent: "codex",
      env,
    });
    expect(text).toBe(
      "gofmt found a syntax error, and left the file as it is:\na.go:3: expected }",
    );
    expect(answer.systemMessage).toBe("hookkit format failed: a.rs: rustfmt: bad config");
    expect([box.read("a.rs"), box.read("a.py")]).toEqual(["a\n", "A\n"]);
  });

  test("one that hangs is ended before the agent ends the hook", async () => {
    const box = project({
      "go.mod": "",
      "node_modules/.bin/gofmt": script("exec sleep 600"),
      "a.go": "a",
    });
    const { text } = await box.judge("format", write("a.go", "PostToolUse"), {
      elapsed: () => 57_900,
    });
    expect(text).toMatch(/gofmt ran out of time/);
  });

  test("rustfmt gets the workspace's edition, and only the text", async () => {
    const box = project({
      "Cargo.toml": '[workspace.package]\nedition = "2024"\n',
      "core/Cargo.toml": "[package]\nedition.workspace = true\n",
      "core/src/lib.rs": "mod a;\n",
      "~/bin/rustfmt": SHOUT,
    });
    await box.edited("core/src/lib.rs");
    expect(box.runs()).toEqual([`${box.path("~/bin/rustfmt")} --color=never --edition 2024`]);
  });

  test("shell=true formats what a command wrote", async () => {
    const box = project({ ...RUFF, "a.py": "a\n", "b.py": "b\n" }, { shell: true });
    await box.send(bash("cat b.py > a.py", "PostToolUse"));
    expect([box.read("a.py"), box.read("b.py")]).toEqual(["A\n", "b\n"]);
  });
});

describe.skipIf(WINDOWS)("run", () => {
  const ARGUMENTS = `#!/bin/sh\nprintf '%s\\n' "$@" >> "$HOME/runs"\n`;

  test("the file's name is one argument, whatever is in it", async () => {
    const name = "-x $(touch made) 'a' $& {file};.sql";
    const run = ["*.sql: tools/fmt --style 'a b' {file} --to={file}"];
    const box = project({ "tools/fmt": ARGUMENTS, [name]: "" }, { run });
    expect(await box.edited(name)).toMatchObject(SILENT);
    expect(box.runs()).toEqual(["--style", "a b", box.path(name), `--to=${box.path(name)}`]);
    expect(box.has("made")).toBe(false);
  });

  test("the last rule that matches wins, also over the project's formatter", async () => {
    const run = ["*.{py,pyi}: mine first", "./old/: mine second"];
    const files = { "ruff.toml": "", "~/bin/ruff": SHOUT, "a.py": "a", "old/b.py": "b" };
    const box = project({ ...files, "node_modules/.bin/mine": ARGUMENTS }, { run });
    await box.edited("a.py");
    await box.edited("old/b.py");
    expect(box.runs()).toEqual(["first", box.path("a.py"), "second", box.path("old/b.py")]);
  });

  test("its failure goes to the agent, and a missing program or a wrong rule to the user", async () => {
    const run = ["*.a: sh -c 'echo no good >&2; exit 3'", "*.b: absent", "*.c: sh -c 'cat {file}'"];
    const box = project({ "x.a": "", "x.b": "", "x.c": "" }, { run });
    expect((await box.edited("x.a")).answer.hookSpecificOutput.additionalContext).toBe(
      "sh failed:\nx.a: no good",
    );
    expect((await box.edited("x.b")).answer.systemMessage).toContain("absent is not installed");
    expect((await box.edited("x.c")).answer.systemMessage).toContain("no shell reads");
  });

  test.each([
    ["sqlfmt {file}", "write it like this"],
    ["*.sql:", "write it like this"],
    ["*.sql: a {file} && b {file}", "no shell"],
    ["*.sql: a < {file}", "no shell"],
    ['*.sql: sh -c "a {file}"', "no shell"],
    [`*.sql: node -e "tidy('{file}')"`, "no shell"],
    ["*.sql: a 'b", "not closed"],
  ])("%j is refused", (rule, problem) => expect(ruleProblem(rule)).toContain(problem));
});

describe.skipIf(WINDOWS)("lint", () => {
  const EVERY_LINE = script(`awk '{ print FILENAME ":" NR ":1: warning: " $0 }' "$2"; exit 1`);
  const SHELLCHECK = { ".shellcheckrc": "", "~/bin/shellcheck": EVERY_LINE };
  const problems = async (box, file) => (await box.edited(file)).text?.split("\n").slice(1);

  test("gives only lines that differ from the last commit, staged or not", async () => {
    const box = project({ ...SHELLCHECK, "[a].sh": "a\nb\nc\nd\ne\n" }, { lint: true });
    box.git("config", "diff.interHunkContext", "9");
    box.git("config", "color.ui", "always");
    box.commit();
    expect(await problems(box, "[a].sh")).toBeUndefined();
    box.write("[a].sh", "new\na\nb\nd\ne\n");
    box.git("add", "-A");
    box.write("[a].sh", "new\na\nb\nd\nE\n");
    expect(await problems(box, "[a].sh")).toEqual(["[a].sh:1: new", "[a].sh:5: E"]);
  });

  test("line ends that git converts are no change", async () => {
    const files = { ".gitattributes": "*.sh text eol=crlf\n", "a.sh": "a\r\nb\r\n" };
    const box = project({ ...SHELLCHECK, ...files }, { lint: true });
    box.commit();
    box.write("a.sh", "a\r\nB\r\n");
    expect(await problems(box, "a.sh")).toEqual(["a.sh:2: B"]);
  });

  test("a new file counts whole, as it is after formatting, up to 20 problems", async () => {
    const files = {
      ".editorconfig": "[[shell]]\n",
      "~/bin/shfmt": SHOUT,
      "a.sh": "x\n".repeat(25),
    };
    const lines = await problems(project({ ...SHELLCHECK, ...files }, { lint: true }), "a.sh");
    expect(lines.slice(19)).toEqual(["a.sh:20: X", "… and 5 more"]);
  });

  test("is off by default, and needs a sign that the project uses the linter", async () => {
    expect(await problems(project({ ...SHELLCHECK, "a.sh": "a\n" }), "a.sh")).toBeUndefined();
    const box = project({ "~/bin/shellcheck": EVERY_LINE, "a.sh": "a\n" }, { lint: true });
    expect(await problems(box, "a.sh")).toBeUndefined();
  });

  test("a linter that breaks is the user's to fix", async () => {
    const files = { "eslint.config.js": "", "~/bin/eslint": script("echo Oops >&2; exit 2") };
    const box = project({ ...files, "a.js": "a" }, { lint: true });
    expect((await box.edited("a.js")).answer).toEqual({
      systemMessage: "hookkit format failed: a.js: ESLint: Oops",
    });
  });
});

describe.skipIf(WINDOWS).concurrent("with several copies installed", () => {
  const COUNTING_PRETTIER = {
    "node_modules/prettier/package.json": {},
    "node_modules/prettier/index.js": `module.exports = {
      resolveConfig: () => null,
      getFileInfo: () => ({}),
      async format(text) {
        require("fs").appendFileSync(process.env.HOME + "/runs", "prettier\\n");
        await new Promise((resolve) => setTimeout(resolve, 100));
        return text.toUpperCase();
      } };`,
  };
  const SCRIPTS = [`~/${FOLDER}/start`, `${FOLDER}/start`, `${FOLDER}-local/start`];

  async function installed(files) {
    const box = project({ ...COUNTING_PRETTIER, ...files });
    box.preinstall("prettier --scope user");
    box.preinstall("format --scope project");
    box.preinstall("format --scope local");
    const start = (path, file) =>
      box.run(process.execPath, [box.path(path)], {
        input: JSON.stringify(write(file, "PostToolUse")),
        env: { CLAUDE_PROJECT_DIR: box.root },
      });
    return Object.assign(box, { start });
  }

  test("each edit is formatted once, whether they start together or in turn", async () => {
    const box = await installed({ ".prettierrc": "", "a.js": "a" });
    await Promise.all(SCRIPTS.map((path) => box.start(path, "a.js")));
    expect([box.read("a.js"), box.runs()]).toEqual(["A", ["prettier"]]);
    box.write("a.js", "b");
    for (const path of SCRIPTS) await box.start(path, "a.js");
    expect([box.read("a.js"), box.runs()]).toEqual(["B", ["prettier", "prettier"]]);
  });

  test("prettier leaves a file to format's formatter, and keeps one that format has none for", async () => {
    const files = {
      "biome.json": {},
      "node_modules/.bin/biome": script(""),
      "a.js": "a",
      "a.md": "a",
    };
    const box = await installed(files);
    for (const file of ["a.js", "a.md"]) for (const path of SCRIPTS) await box.start(path, file);
    expect(box.runs()).toEqual([expect.stringMatching(/biome format .*a\.js$/), "prettier"]);
  });

  test("a copy that has no rival keeps no notes", async () => {
    const box = project({ "go.mod": "", "~/bin/gofmt": SHOUT, "a.go": "a" });
    box.preinstall("format prettier");
    await box.edited("a.go");
    expect([box.read("a.go"), fs.readdirSync(box.temp)]).toEqual(["A", []]);
  });
});

test.each([
  [
    "npm",
    String.raw`endLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%"  "%dp0%\..\tool\cli" %*`,
  ],
  ["pnpm", String.raw`  "%~dp0\node.exe"  "%~dp0\..\tool\cli" %*`],
])("on Windows, %s's .cmd file is read and never run", (_manager, text) => {
  const box = sandbox({ ".bin/tool.cmd": text }, { git: false });
  expect(startOnWindows(box.path(".bin/tool"))).toEqual([process.execPath, box.path("tool/cli")]);
});

describe("the whole project", () => {
  test("has the formatters of each package, and not those of what it vendors", async () => {
    const box = sandbox({
      "biome.json": {},
      "services/api/pyproject.toml": "[tool.ruff]",
      "vendor/x/go.mod": "",
      [`node_modules/.bin/biome${WINDOWS ? ".exe" : ""}`]: SHOUT,
    });
    expect(await formattersOf(box.root, {})).toEqual([
      { name: "Biome", installed: true },
      { name: "Ruff", installed: false },
    ]);
  });

  test("with no formatter, add and doctor are told, unless it has a rule", async () => {
    const { root } = sandbox();
    expect((await missingFormatter(root, { run: [] })).problem).toContain("names no formatter");
    expect(await missingFormatter(root, { run: ["*: a"] })).toBeUndefined();
  });

  test("with another formatter, prettier points to the format recipe", async () => {
    const { root } = sandbox({ "ruff.toml": "" });
    expect((await missingPrettier(root)).fix).toBe(
      "To format with its Ruff, run: hookkit add format",
    );
  });

  test("hints use its package manager", async () => {
    const box = sandbox({ "package.json": {}, "pnpm-lock.yaml": "", "pnpm-workspace.yaml": "" });
    expect((await missingPrettier(box.root)).fix).toBe("Install it: pnpm add -D -w prettier");
    box.write("packages/ui/package.json", devDependency("prettier"));
    expect((await missingPrettier(box.root)).fix).toMatch(/: pnpm install$/);
  });
});
