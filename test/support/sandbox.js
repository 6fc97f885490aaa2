import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { userInfo } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { RECIPES } from "../../recipes/index.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { catalogueOf } from "../../src/run/process.ts";
import { respond } from "../../src/run/respond.ts";
import { copyEmptyRepository, linkCompiledCode } from "./head-start.js";
import { runInProcess } from "./in-process.js";
import { preinstall } from "./preinstall.js";

export const REPO = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = path.join(REPO, "bin/hookkit.js");
export const WINDOWS = process.platform === "win32";
export const SETTINGS = ".claude/settings.json";
export const FOLDER = ".agents/hookkit";
export const CONFIG = `${FOLDER}/hookkit.json`;
export const GUARDS = RECIPES.filter(({ isGuard }) => isGuard).map(({ name }) => name);
const CATALOGUE = catalogueOf(RECIPES);

/** A guard's deadline must not turn a slow machine into a failed test. */
const NO_HURRY = () => -100_000;

// Read once: a command that runs in this process has an environment of its own meanwhile.
const { HOOKKIT_SCRATCH: SCRATCH, PATH, SystemRoot, PATHEXT, ComSpec } = process.env;

/** The real clients' tests use only the built CLI. HOOKKIT_BUILT=1 makes the others do so too. */
const ALL_BUILT = Boolean(process.env.HOOKKIT_ISOLATED || process.env.HOOKKIT_BUILT);

const NODE_FOLDER = path.dirname(process.execPath);

const toDelete = [];

/** While the next file runs. What is left goes with the scratch folder, at the end. */
export function deleteSandboxes() {
  for (const top of toDelete.splice(0)) fs.rm(top, { recursive: true }, () => {});
}

function requireScratchHome({ env }) {
  const home = path.resolve(env.HOME);
  if (home === userInfo().homedir || !home.startsWith(SCRATCH)) {
    throw new Error(`refusing to run with HOME at ${home}`);
  }
}

export function run(file, args, { input = "", ...options }) {
  requireScratchHome(options);
  const child = spawn(file, args, options);
  const result = { out: "", err: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => {
    result.out += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    result.err += text;
  });
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ ...result, code }));
  });
  return Object.assign(done, { child });
}

/**
 * A project, by default a git repository with a space in its path, and an empty home beside it.
 * It is deleted after the test file, unless it is `shared`. With `built`, `hookkit` starts the built CLI.
 */
export function sandbox(files = {}, { git = true, folder = "my app", shared, built } = {}) {
  const top = fs.mkdtempSync(path.join(SCRATCH, "s"));
  if (!shared) toDelete.push(top);
  const [root, home, temp] = [folder, "home", "tmp"].map((name) => path.join(top, name));
  for (const made of [root, home, temp]) fs.mkdirSync(made, { recursive: true });
  const env = {
    PATH: PATH.split(path.delimiter).includes(NODE_FOLDER)
      ? PATH
      : NODE_FOLDER + path.delimiter + PATH,
    HOME: home,
    TMPDIR: temp,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: SCRATCH,
    npm_config_update_notifier: "false",
    ...(WINDOWS && { USERPROFILE: home, TEMP: temp, SystemRoot, PATHEXT, ComSpec }),
  };
  const within = (options = {}) => ({
    ...options,
    cwd: box.path(options.cwd ?? "."),
    env: { ...env, ...options.env },
  });

  const box = {
    top,
    root,
    home,
    temp,
    env,
    path: (file) =>
      file.startsWith("~/") ? path.join(home, file.slice(2)) : path.resolve(root, file),
    has: (file) => fs.existsSync(box.path(file)),
    read: (file) => fs.readFileSync(box.path(file), "utf8"),
    json: (file) => JSON.parse(box.read(file)),
    delete: (file) => fs.rmSync(box.path(file), { recursive: true }),
    /** Objects are written as JSON, and text with a shebang is made executable. */
    write(file, content, mode = String(content).startsWith("#!") ? 0o755 : 0o644) {
      fs.mkdirSync(path.dirname(box.path(file)), { recursive: true });
      const isRaw = typeof content === "string" || Buffer.isBuffer(content);
      fs.writeFileSync(box.path(file), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`, {
        mode,
      });
    },
    edit: (file, from, to) => box.write(file, box.read(file).replace(from, to)),
    link(file, target) {
      fs.mkdirSync(path.dirname(box.path(file)), { recursive: true });
      fs.symlinkSync(target, box.path(file));
    },
    /** Links one of this repository's own packages into the project. */
    install: (name, as = `node_modules/${name}`) =>
      box.link(as, path.join(REPO, "node_modules", name)),
    git(...args) {
      const identity = ["-c", "user.name=dev", "-c", "user.email=dev@example.com"];
      return spawnSync("git", [...identity, ...args], { ...within(), encoding: "utf8" }).stdout;
    },
    commit(message = "change") {
      box.git("add", "-A");
      box.git("commit", "-q", "--allow-empty", "-m", message);
    },
    /** Every file and folder of the project and the home, with each file's text. */
    tree() {
      const names = fs
        .readdirSync(top, { recursive: true })
        .filter((name) => !/^tmp|\.git[\\/](?!info)/.test(name));
      const textOf = (file) => (fs.lstatSync(file).isFile() ? fs.readFileSync(file, "utf8") : null);
      return Object.fromEntries(names.sort().map((name) => [name, textOf(path.join(top, name))]));
    },
    run: (file, args, options) => run(file, args, within(options)),
    built(args, options) {
      linkCompiledCode(SCRATCH, temp);
      return box.run(process.execPath, [BIN, ...wordsOf(args)], options);
    },
    hookkit(args, options) {
      if (built || ALL_BUILT) return box.built(args, options);
      requireScratchHome(within(options));
      return runInProcess(wordsOf(args), within(options));
    },
    preinstall: (args) => preinstall(box, wordsOf(args)),
    /** Runs the CLI, and throws unless it succeeds. */
    async must(args, options) {
      const result = await box.hookkit(args, options);
      if (result.code !== 0) {
        throw new Error(`hookkit ${args} exited ${result.code}: ${result.err}${result.out}`);
      }
      return result;
    },
    async findings(args = "") {
      return JSON.parse((await box.hookkit(`doctor --json ${args}`)).out).findings;
    },
    /** Sends an event to a recipe's script in the project, as Claude Code or Codex would. */
    async fire(recipe, event, { agent = "claude", env: more, ...options } = {}) {
      const script = box.path(`${FOLDER}/recipes/${recipe}`);
      const input = inputOf(event, root);
      const variables = { ...(agent === "claude" && { CLAUDE_PROJECT_DIR: root }), ...more };
      const flag = agent === "claude" ? [] : ["--agent", agent];
      const result = await box.run(process.execPath, [script, ...flag], {
        input,
        env: variables,
        ...options,
      });
      return withVerdict(result);
    },
    /** Sends an event to all that is installed in a folder, as an entry does. */
    async start(event, { agent = "claude", folder = FOLDER, env: more, ...options } = {}) {
      const result = await box.run("sh", [box.path(`${folder}/run`), agent], {
        input: inputOf(event, root),
        env: { ...(agent === "claude" && { CLAUDE_PROJECT_DIR: root }), ...more },
        ...options,
      });
      return withVerdict(result);
    },
    configure: (recipes, folder = FOLDER) =>
      box.write(`${folder}/hookkit.json`, configWith(recipes)),
    /** As `fire`, in this process and from the source. With no recipe, all that are switched on judge. */
    async judge(recipe, event, { agent = "claude", env: more, elapsed = NO_HURRY, load } = {}) {
      // A recipe that is not installed runs from beside the project, which stays as it is.
      const folder = box.has(FOLDER) ? FOLDER : `${temp}/${FOLDER}`;
      if (!box.has(folder)) box.configure({}, folder);
      const reply = await respond({
        agent,
        only: recipe,
        folder: box.path(folder),
        catalogue: CATALOGUE,
        load: load ?? ((wanted) => RECIPES.find(({ name }) => name === wanted)),
        env: { ...env, ...(agent === "claude" && { CLAUDE_PROJECT_DIR: root }), ...more },
        cwd: root,
        home,
        temp,
        readInput: () => inputOf(event, root),
        elapsed,
      });
      const out = reply.stdout ? JSON.stringify(reply.stdout) : "";
      return withVerdict({ out, err: reply.stderr ?? "", code: reply.exitCode ?? 0 });
    },
  };
  if (git) copyEmptyRepository(SCRATCH, root);
  for (const [file, content] of Object.entries(files)) box.write(file, content);
  return box;
}

/** A hookkit.json with these recipes on for all agents. */
export function configWith(recipes) {
  return { agents: AGENTS.map(({ name }) => name), recipes };
}

function inputOf(event, cwd) {
  return typeof event === "string" ? event : JSON.stringify({ session_id: "s1", cwd, ...event });
}

export function withVerdict(result) {
  const answer = result.out ? JSON.parse(result.out) : {};
  const { permissionDecision, permissionDecisionReason, additionalContext } =
    answer.hookSpecificOutput ?? {};
  return {
    ...result,
    answer,
    verdict: permissionDecision ?? answer.decision ?? (result.code === 0 ? "pass" : "crash"),
    text: permissionDecisionReason ?? additionalContext ?? answer.reason ?? answer.systemMessage,
  };
}

function wordsOf(args) {
  return Array.isArray(args) ? args : args.split(" ").filter(Boolean);
}

/** A sandbox with one recipe in its project scope. */
export function withRecipe(recipe, files, { set = [], ...options } = {}) {
  const box = sandbox(files, options);
  box.preinstall([recipe, "--scope", "project", ...set.flatMap((pair) => ["--set", pair])]);
  return box;
}

export const bash = (command, event = "PreToolUse") => ({
  hook_event_name: event,
  tool_name: "Bash",
  tool_input: { command },
});

export const write = (file_path, event = "PreToolUse") => ({
  hook_event_name: event,
  tool_name: "Write",
  tool_input: { file_path, content: "x\n" },
});

export const patch = (lines, event = "PreToolUse") => ({
  hook_event_name: event,
  tool_name: "apply_patch",
  tool_input: { command: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") },
});

/** Settings with one group on an event. A string stands for a command handler. */
export function hooks(event, matcher, ...handlers) {
  const list = handlers.map((handler) => ({
    type: "command",
    ...(typeof handler === "string" ? { command: handler } : handler),
  }));
  return { hooks: { [event]: [{ matcher, hooks: list }] } };
}

export function cases(name) {
  const text = fs.readFileSync(path.join(REPO, "test/cases", `${name}.jsonl`), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Where a program is, or "" if it is not installed. */
export function which(name) {
  return spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout?.trim() ?? "";
}

/** Whether this machine lacks the program that a starter in this language needs. */
export const cannotRun = (language) =>
  !which({ node: "node", python: "python3", sh: "jq" }[language]);
