import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const BIN = resolve("bin/hookkit.js");

export interface Setting {
  /** The scratch folder. */
  top: string;
  /** A file of commands that agents ran. They are only text for the hooks. */
  commands?: string;
  /** Another built checkout of hookkit to compare with. */
  against?: string;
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
  /** A job that sends an event to an installed recipe's script. */
  hook(recipe: string, event: object): Job;
  /** The same through its entry in the settings, as an agent does. */
  entry(recipe: string, event: object): Job;
}

export function cli(project: Project, ...args: string[]): Job {
  return { argv: ["node", BIN, ...args], project };
}

function commandOf(root: string, recipe: string): string {
  const settings = readFileSync(join(root, ".claude/settings.json"), "utf8");
  const groups = Object.values<{ hooks: { command: string }[] }[]>(
    JSON.parse(settings).hooks,
  ).flat();
  const commands = groups.flatMap(({ hooks }) => hooks.map(({ command }) => command));
  return commands.find((command) => command.includes(`/${recipe}"`)) ?? "false";
}

/** A committed git repository with its own home, and these recipes installed. */
export function makeProject(
  top: string,
  name: string,
  add: string[],
  files = 0,
  bin = BIN,
): Project {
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
      const isDenial = stdout.includes('"deny"') && !stdout.includes("cannot judge");
      if (!isDenial && (status !== 0 || stdout.includes('"systemMessage"'))) {
        throw new Error(`${program} ${args.join(" ")}: ${stdout}${stderr}`);
      }
      return stdout;
    },
    hook: (recipe, input) => ({
      argv: ["node", join(root, ".claude/hooks/hookkit", recipe)],
      project,
      input,
    }),
    entry: (recipe, input) => ({ argv: ["sh", "-c", commandOf(root, recipe)], project, input }),
  };
  project.run(["git", "init", "-q"]);
  project.write(".gitignore", "node_modules\n");
  for (let n = 0; n < files; n += 1) {
    project.write(`src/${n % 200}/${n}.js`, `export const n = ${n};\n`);
  }
  project.run(["node", bin, "add", "--scope", "project", ...add]);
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
