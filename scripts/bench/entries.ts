import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import { bash, COMMAND, edit, LOOP } from "./events.ts";
import { row, timeAll } from "./measure.ts";
import { type Job, makeProject, type Project, type Setting } from "./scratch.ts";

const GUARDS = RECIPES.filter(({ guard }) => guard).map(({ name }) => name);
const USUAL_THREE = ["block-rm-rf", "protect-files", "protect-work"];
const HARMLESS = "git diff --stat HEAD~1 | tail -n 5 && npm test 2>&1";
const heredoc = (lines: number): string =>
  `cat > notes.md <<'EOF'\n${"some words\n".repeat(lines)}EOF`;
const TIMED_COMMANDS = 400;

/** The guards through their installed entries, and so through the front. */
export function entries({ top, commands, against }: Setting): void {
  const app = makeProject(top, "entries", GUARDS, 100);
  app.write(".claude/hooks/hookkit/empty", "");
  app.write(".git/info/exclude", "empty\n");
  const floor = app.hook("empty", bash(COMMAND));

  const shapes = { "a harmless command": HARMLESS, "a loop": LOOP, "a heredoc": heredoc(20) };
  const jobs: Record<string, Job> = { floor };
  for (const [shape, command] of Object.entries(shapes)) {
    for (const guard of GUARDS) jobs[`${guard} on ${shape}`] = app.entry(guard, bash(command));
  }
  jobs["protect-files on an edit"] = app.entry("protect-files", edit(join(app.root, "src/1/1.js")));
  const ms = timeAll(jobs, 60);
  for (const [name, time] of Object.entries(ms)) row(name, time, ms.floor ?? 0, "ms", "floor");

  largeInputs(
    app,
    against && makeProject(top, "against", ["protect-files"], 100, join(against, "bin/hookkit.js")),
  );
  if (commands) realCommands(app, floor, readCommands(commands));
}

/** Beside the other checkout's entry, or else beside the script without the front. */
function largeInputs(app: Project, other: Project | "" | undefined): void {
  const events = {
    "a 1 MB heredoc": bash(heredoc(95_000)),
    "a 20 MB write": edit("big.txt", "some text\n".repeat(2e6)),
  };
  for (const [name, event] of Object.entries(events)) {
    const base = other ? other.entry("protect-files", event) : app.hook("protect-files", event);
    const ms = timeAll({ here: app.entry("protect-files", event), base }, 15);
    row(
      `protect-files on ${name}`,
      ms.here,
      ms.base,
      "ms",
      other ? "the other checkout" : "its script alone",
    );
  }
}

/** One command a line, or JSON lines with a "command". */
function readCommands(file: string): string[] {
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  return file.endsWith(".jsonl") ? lines.map((line) => JSON.parse(line).command) : lines;
}

function realCommands(app: Project, floor: Job, commands: string[]): void {
  // This stands in for Node, and shows by its exit code that it was started.
  app.write("../fake/node", "#!/bin/sh\nexit 2\n");
  app.run(["chmod", "+x", "../fake/node"]);
  const fakeFirst = `${join(app.root, "../fake")}:${app.env.PATH}`;
  for (const guard of GUARDS) {
    const job = app.entry(guard, {});
    const starts = commands.filter((command) => send(job, command, fakeFirst).status === 2).length;
    console.log(
      `${guard} starts Node on ${((100 * starts) / commands.length).toFixed(1)}% of ${commands.length} commands`,
    );
  }

  const step = Math.ceil(commands.length / TIMED_COMMANDS);
  const sample = commands.filter((_, at) => at % step === 0);
  const three = USUAL_THREE.filter((guard) => GUARDS.includes(guard)).map((guard) =>
    app.entry(guard, {}),
  );
  let [guards, floors] = [0, 0];
  for (const command of sample) {
    floors += send(floor, command).ms;
    for (const job of three) guards += send(job, command).ms;
  }
  row(
    `${three.length} guards together, mean of ${sample.length} commands`,
    guards / sample.length,
    floors / sample.length,
    "ms",
    "floor",
  );
}

/** A guard may deny a real command, so its exit code is no failure here. */
function send(
  { argv: [program = "", ...args], project }: Job,
  command: string,
  PATH = project.env.PATH,
): { status: number | null; ms: number } {
  const input = JSON.stringify({ session_id: "bench", cwd: project.root, ...bash(command) });
  const started = performance.now();
  const { status } = spawnSync(program, args, {
    cwd: project.root,
    env: { ...project.env, PATH },
    input,
  });
  return { status, ms: performance.now() - started };
}
