import { bash } from "./events.ts";
import { row, timeAll } from "./measure.ts";
import { type Job, makeProject, type Setting } from "./scratch.ts";

/** The first two are denied, and the overwrite is saved. The last walks the tree and finds nothing. */
const COMMANDS = [
  "git reset --hard",
  "rm -rf src",
  "git clean -fd",
  "rm -rf node_modules",
  "echo x > src/1/1.js",
  "find . -name '*.pyc' -delete",
];

const SIZES = [
  { files: 100, rounds: 30 },
  { files: 50_000, rounds: 7 },
];

/** protect-work through its installed entry, in a repository with one modified file. */
export function protectWork({ top }: Setting): void {
  for (const { files, rounds } of SIZES) {
    const app = makeProject(top, `work${files}`, ["protect-work"], files);
    app.write("src/1/1.js", "modified\n");
    app.write("node_modules/a/index.js", "");
    app.write(".claude/hooks/hookkit/empty", "");
    app.write(".git/info/exclude", "empty\n");

    const jobs: Record<string, Job> = { floor: app.hook("empty", bash("")) };
    for (const command of COMMANDS) jobs[command] = app.entry("protect-work", bash(command));
    const ms = timeAll(jobs, rounds);
    for (const [name, time] of Object.entries(ms)) {
      row(`${files.toLocaleString("en")} files: ${name}`, time, ms.floor ?? 0, "ms", "floor");
    }
  }
}
