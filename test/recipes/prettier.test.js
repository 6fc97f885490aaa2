import fs from "node:fs";
import { describe, expect, test } from "vitest";
import {
  bash,
  CONFIG,
  configWith,
  FOLDER,
  patch,
  REPO,
  sandbox,
  WINDOWS,
  write,
} from "../support/sandbox.js";

const UGLY = 'if (a)  {b("c")}';
const NEAT = 'if (a) {\n  b("c");\n}\n';
const SILENT = { code: 0, out: "", err: "" };

/** Prettier takes over the process that loads it, so these tests start the built script. */
function withScript(files, options = {}) {
  const box = sandbox({ [CONFIG]: configWith({ prettier: options }), ...files });
  fs.cpSync(`${REPO}/dist/folder`, box.path(FOLDER), { recursive: true });
  return box;
}

describe.concurrent.each(["prettier", "prettier2"])("with %s", (version) => {
  function project(files, { at = "node_modules/prettier", ...options } = {}) {
    const box = withScript({ "sub/keep": "", ...files }, options);
    box.install(version, at);
    const edited = (file) =>
      box.fire(
        "prettier",
        { ...write(box.path(file), "PostToolUse"), cwd: box.path("sub") },
        { cwd: "sub" },
      );
    return Object.assign(box, { edited });
  }

  test("formats exactly the edited file, whatever its name", async () => {
    const name = "app/[id] it's $(a).js";
    const box = project({ [name]: UGLY, "app/i.js": UGLY });
    expect(await box.edited(name)).toMatchObject(SILENT);
    expect([box.read(name), box.read("app/i.js")]).toEqual([NEAT, UGLY]);
  });

  test.skipIf(WINDOWS)("a write that fails leaves the file whole", async () => {
    const text = `${UGLY}\n`.repeat(600);
    const box = project({ "sub/a.js": text });
    const input = JSON.stringify(write("sub/a.js", "PostToolUse"));
    const limited = `ulimit -f 8; trap '' XFSZ; node ${FOLDER}/recipes/prettier`;
    expect((await box.run("sh", ["-c", limited], { input })).out).toContain("failed");
    expect(box.read("sub/a.js")).toBe(text);
    expect(fs.readdirSync(box.path("sub"))).toEqual(["a.js", "keep"]);
  });

  test("formats the project's file, and keeps its mode, while the agent is in another repository", async () => {
    const box = project({ "a.js": `#!/usr/bin/env node\n${UGLY}`, "~/other/.git/HEAD": "" });
    const { mode } = fs.statSync(box.path("a.js"));
    await box.fire("prettier", {
      ...write(box.path("a.js"), "PostToolUse"),
      cwd: box.path("~/other"),
    });
    expect(box.read("a.js")).toContain(NEAT);
    expect(fs.statSync(box.path("a.js")).mode).toBe(mode);
  });

  test("honours the config and .editorconfig of a package with its own Prettier", async () => {
    const files = {
      "ui/a.js": UGLY,
      "ui/.prettierrc": { singleQuote: true },
      ".editorconfig": "[*]\nindent_style = tab\n",
    };
    const box = project(files, { at: "ui/node_modules/prettier" });
    await box.edited("ui/a.js");
    expect(box.read("ui/a.js")).toBe("if (a) {\n\tb('c');\n}\n");
  });

  test("loads a plugin that the config names", async () => {
    const plugin = `module.exports = {
      languages: [{ name: "shout", extensions: [".shout"], parsers: ["shout"] }],
      parsers: { shout: { parse: (text) => ({ text }), astFormat: "shout", locStart: () => 0, locEnd: () => 0 } },
      printers: { shout: { print: (path) => path.getValue().text.toUpperCase() } } };`;
    const box = project({
      "ui/a.shout": "hi",
      "ui/.prettierrc": { plugins: ["shout"] },
      "ui/node_modules/shout/index.js": plugin,
    });
    expect(await box.edited("ui/a.shout")).toMatchObject(SILENT);
    expect(box.read("ui/a.shout")).toBe("HI");
  });

  test("is silent on what it should not touch", async () => {
    const names = ["gen/a.js", "dist/a.js", "ui/old.js", "a.unknown", "../outside.js"];
    const ignores = {
      ".prettierignore": "/gen\n",
      ".gitignore": "dist\n",
      "ui/.prettierignore": "old.js\n",
    };
    const box = project({
      ...ignores,
      ...Object.fromEntries(names.map((name) => [name, UGLY])),
    });
    box.link("linked.js", "../outside.js");
    for (const name of [...names, "linked.js", "deleted.js"]) {
      expect(await box.edited(name)).toMatchObject(SILENT);
    }
    expect(names.filter((name) => box.read(name) !== UGLY)).toEqual([]);
  });

  test("does not rewrite a formatted file", async () => {
    const box = project({ "a.js": NEAT });
    fs.utimesSync(box.path("a.js"), 1, 1);
    await box.edited("a.js");
    expect(fs.statSync(box.path("a.js")).mtimeMs).toBe(1000);
  });

  test("tells the agent of a syntax error, and the user of a broken config", async () => {
    const box = project({
      "src/a.ts": "let a;\nlet = = ;",
      "ui/a.js": UGLY,
      "ui/.prettierrc": "{ [",
    });
    expect((await box.edited("src/a.ts")).answer.hookSpecificOutput.additionalContext).toContain(
      "src/a.ts:2:",
    );
    expect(box.read("src/a.ts")).toBe("let a;\nlet = = ;");
    expect((await box.edited("ui/a.js")).answer).toEqual({
      systemMessage: expect.stringMatching(/^hookkit prettier failed: .*$/),
    });
  });

  test("shell=true formats what a command wrote, and not what it read", async () => {
    const box = project({ "sub/a.js": UGLY, "sub/b.js": UGLY }, { shell: true });
    await box.fire("prettier", bash("cd sub && cat b.js > a.js", "PostToolUse"));
    expect([box.read("sub/a.js"), box.read("sub/b.js")]).toEqual([NEAT, UGLY]);
  });

  test("shell=true copes with a cwd that has already followed the command's cd", async () => {
    const box = project({ "sub/a.js": UGLY }, { shell: true });
    await box.fire("prettier", {
      ...bash("cd sub && echo > a.js", "PostToolUse"),
      cwd: box.path("sub"),
    });
    expect(box.read("sub/a.js")).toBe(NEAT);
  });

  test("formats each file of a Codex patch", async () => {
    const box = project({ "a.js": UGLY, "moved.js": UGLY });
    box.preinstall("prettier --agent codex");
    const lines = [
      "*** Add File: a.js",
      "*** Update File: b.js",
      "*** Move to: moved.js",
      "*** Delete File: c.js",
    ];
    await box.fire("prettier", patch(lines, "PostToolUse"), { agent: "codex" });
    expect([box.read("a.js"), box.read("moved.js")]).toEqual([NEAT, NEAT]);
  });
});

describe.concurrent("what it must not damage", () => {
  function project(files) {
    const box = withScript(files);
    box.install("prettier");
    return Object.assign(box, {
      edited: (file) => box.fire("prettier", write(file, "PostToolUse")),
    });
  }

  test("a file with conflict markers", async () => {
    const text = "*  a\n\n<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main\n";
    const box = project({ "a.md": text });
    expect(await box.edited("a.md")).toMatchObject(SILENT);
    expect(box.read("a.md")).toBe(text);
  });

  test.skipIf(WINDOWS)("a hard link, even when the write fails", async () => {
    const text = `${UGLY}\n`.repeat(600);
    const box = project({ "a.js": text });
    fs.linkSync(box.path("a.js"), box.path("b.js"));
    const input = JSON.stringify(write("a.js", "PostToolUse"));
    const limited = `ulimit -f 8; trap '' XFSZ; node ${FOLDER}/recipes/prettier`;
    expect((await box.run("sh", ["-c", limited], { input })).out).toContain("failed");
    expect(box.read("b.js")).toBe(text);
    await box.edited("a.js");
    expect(box.read("b.js")).toBe(NEAT.repeat(600));
  });

  test("its own answer, when a config prints and keeps a timer", async () => {
    const config = `console.log("a"); process.stdout.write("b"); setInterval(() => {}, 1000);
      process.on("exit", () => console.info("c")); module.exports = {};`;
    const box = project({ "prettier.config.cjs": config, "a.js": "let = = ;" });
    expect((await box.edited("a.js")).text).toContain("a.js:1:");
  });
});

test("loads Prettier through Yarn's Plug'n'Play", async () => {
  const map = `exports.setup = () => {
    const Module = require("module");
    const resolve = Module._resolveFilename;
    Module._resolveFilename = (name, ...rest) =>
      resolve(name === "prettier" ? __dirname + "/.yarn/unplugged/prettier" : name, ...rest);
  };`;
  const files = { ".pnp.cjs": map, "package.json": { devDependencies: { prettier: "^3" } } };
  const box = sandbox({ ...files, "a.js": UGLY });
  box.install("prettier", ".yarn/unplugged/prettier");
  expect((await box.must("add prettier")).out).not.toContain("does nothing");
  await box.fire("prettier", write("a.js", "PostToolUse"));
  expect(box.read("a.js")).toBe(NEAT);
});

test("without Prettier it does nothing", async () => {
  const box = withScript({ "a.js": UGLY });
  expect(await box.fire("prettier", write("a.js", "PostToolUse"))).toMatchObject(SILENT);
  expect(box.read("a.js")).toBe(UGLY);
});
