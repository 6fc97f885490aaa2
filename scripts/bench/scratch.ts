import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const BIN = resolve("bin/hookkit.js");

export interface Setting {
  /** The scratch folder. */
  top: string;
  /** A file of commands that agents ran. They are only text for the hooks. */
  commands: string;
}

/** A whole process to time. */
export interface Job {
  argv: string[];
  project: Project;
  input?: object;
  /** Runs before each timing, outside it. */
  before?(): void;
}

export interface Project {
  root: string;
  env: Record<string, string>;
  write(file: string, text: string): void;
  run(argv: string[], input?: object): string;
  /** An empty script, started by Node. */
  floor: Job;
  /** A job that sends an event through the project's entry, as Claude Code does. */
  entry(event: Event): Job;
}

export function cli(project: Project, ...args: string[]): Job {
  return { argv: ["node", BIN, ...args], project };
}

export interface Event {
  hook_event_name: string;
  [field: string]: unknown;
}

export function bash(command: string, hook_event_name = "PreToolUse", stdout?: string): Event {
  const result = stdout === undefined ? {} : { tool_response: { stdout, stderr: "" } };
  return { hook_event_name, tool_name: "Bash", tool_input: { command }, ...result };
}

function commandOf(root: string, event: string): string {
  const { hooks } = JSON.parse(readFileSync(join(root, ".claude/settings.json"), "utf8"));
  return hooks[event][0].hooks[0].command;
}

/** A committed git repository with its own home, and these recipes installed. */
export function makeProject(top: string, name: string, add: string[], files = 0): Project {
  const [root, home] = [join(top, name, "app"), join(top, name, "home")];
  for (const folder of [root, home]) mkdirSync(folder, { recursive: true });
  const PATH = `${dirname(process.execPath)}:${process.env.PATH}`;
  const env = { PATH, HOME: home, TMPDIR: home, CLAUDE_PROJECT_DIR: root };
  const project: Project = {
    root,
    env,
    write(file, text) {
      mkdirSync(dirname(join(root, file)), { recursive: true });
      writeFileSync(join(root, file), text);
    },
    run([program = "", ...args], event) {
      const input = event ? JSON.stringify({ session_id: "bench", cwd: root, ...event }) : "";
      const { status, stdout, stderr } = spawnSync(program, args, {
        cwd: root,
        env,
        input,
        encoding: "utf8",
        maxBuffer: 2 ** 28,
      });
      // A hook that failed would be quick, and tell nothing.
      if (
        ![0, 2].includes(status ?? 1) ||
        /cannot judge|hookkit[^"]* failed|cannot run/.test(stdout)
      ) {
        throw new Error(`${program} ${args.join(" ")}: ${stdout}${stderr}`);
      }
      return stdout;
    },
    get floor() {
      return { argv: ["node", "../empty.cjs"], project };
    },
    entry: (input) => ({
      argv: ["sh", "-c", commandOf(root, input.hook_event_name)],
      project,
      input,
    }),
  };
  project.run(["git", "init", "-q"]);
  project.write("../empty.cjs", "");
  project.write(".gitignore", "node_modules\n");
  for (let n = 0; n < files; n += 1) {
    project.write(`src/${n % 200}/${n}.js`, `export const n = ${n};\n`);
  }
  project.run(["node", BIN, "add", "--scope", "project", ...add]);
  project.run(["git", "add", "-A"]);
  // Files as new as the index would be read again by every git command.
  project.run(["sleep", "1.1"]);
  project.run([
    "git",
    "-c",
    "gc.auto=0",
    "-c",
    "user.name=dev",
    "-c",
    "user.email=dev@example.com",
    "commit",
    "-qam",
    "Start",
  ]);
  return project;
}
