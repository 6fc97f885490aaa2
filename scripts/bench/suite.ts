import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { peakMemory, timeAll } from "./measure.ts";
import { BIN, type Job, makeProject, type Project } from "./scratch.ts";

const COMMAND = "git diff --stat HEAD~1 | tail -n 5 && npm test > out.log 2>&1";
// Past words, pipes and redirections, a guard has to load the whole shell parser.
const LOOP = 'for f in src/1/*.js; do grep -c "TODO" "$f"; done | sort > n.txt';
const STOP = { hook_event_name: "Stop", stop_hook_active: false };
const START = { hook_event_name: "SessionStart", source: "startup" };
const [, , top = ""] = process.argv;

const bash = (command: string): object => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
});
const edit = (file_path: string): object => ({ tool_name: "Edit", tool_input: { file_path } });
const cli = (project: Project, ...args: string[]): Job => ({
  argv: ["node", BIN, ...args],
  project,
});

function row(name: string, value: number, base: number, unit: string, of: string): void {
  console.log(
    `${name.padEnd(38)}${value.toFixed(1).padStart(7)} ${unit}  ${(value / base).toFixed(2)} × ${of}`,
  );
}

function startUp(): void {
  const app = makeProject(top, "all", ["--all", "--set", "command=true"], 100);
  cpSync("node_modules/prettier", join(app.root, "node_modules/prettier"), { recursive: true });
  app.write("node_modules/.bin/.keep", "");
  symlinkSync("../prettier/bin/prettier.cjs", join(app.root, "node_modules/.bin/prettier"));
  app.write("package.json", "{}");
  app.write(".claude/hooks/hookkit/empty", "");
  const guarded = makeProject(top, "guard", ["protect-files"]);
  const before = (): void => app.write("ugly.js", "const  a={b:1}");
  app.write(".git/info/exclude", "ugly.js\n*.jsonl\n");

  const jobs = {
    floor: app.hook("empty", bash(COMMAND)),
    "cc-safety-net": {
      argv: [
        "node",
        join(top, "node_modules/cc-safety-net/dist/bin/cc-safety-net.js"),
        "hook",
        "--coding-cli",
      ],
      project: app,
      input: bash(COMMAND),
    },
    "npx prettier": { argv: ["npx", "prettier", "--write", "ugly.js"], project: app, before },
    "block-rm-rf": app.hook("block-rm-rf", bash(COMMAND)),
    "protect-files on a shell command": app.hook("protect-files", bash(COMMAND)),
    "block-rm-rf on a loop": app.hook("block-rm-rf", bash(LOOP)),
    "protect-files on a loop": app.hook("protect-files", bash(LOOP)),
    "protect-files on an edit": app.hook("protect-files", edit(join(app.root, "src/1/1.js"))),
    "log-bash": app.hook("log-bash", bash(COMMAND)),
    "tests-on-stop with nothing changed": app.hook("tests-on-stop", STOP),
    "git-context": app.hook("git-context", START),
    "prettier on a small file": {
      ...app.hook("prettier", edit(join(app.root, "ugly.js"))),
      before,
    },
    "hookkit list": cli(app, "list"),
    "hookkit doctor, one guard installed": cli(guarded, "doctor"),
  } satisfies Record<string, Job>;
  if (!app.run(jobs["cc-safety-net"].argv, bash("git reset --hard")).includes("deny")) {
    throw new Error("cc-safety-net is not judging commands");
  }

  const ms = timeAll(jobs, 80);
  for (const [name, time] of Object.entries(ms)) row(name, time, ms.floor, "ms", "floor");
  console.log();
  row("block-rm-rf", ms["block-rm-rf"], ms["cc-safety-net"], "ms", "cc-safety-net");
  row(
    "prettier on a small file",
    ms["prettier on a small file"],
    ms["npx prettier"],
    "ms",
    "npx prettier",
  );
  for (const name of ["block-rm-rf", "protect-files on a loop"] as const) {
    row(name, peakMemory(jobs[name]), peakMemory(jobs.floor), "MB", "floor");
  }
}

function growth(): void {
  const app = makeProject(top, "growth", ["protect-files", "block-rm-rf"]);
  const chain = (count: number): object =>
    bash(Array.from({ length: count }, (_, n) => `echo ${n} > out/${n}`).join(" && "));
  const withHooks = (count: number): Project => {
    const project = makeProject(top, `settings${count}`, ["git-context"]);
    const Stop = Array.from({ length: count }, (_, n) => ({
      hooks: [{ type: "command", command: `echo ${n}` }],
    }));
    project.write(".claude/settings.json", JSON.stringify({ hooks: { Stop } }, null, 2));
    return project;
  };
  const withFiles = (count: number): Project =>
    makeProject(
      top,
      `files${count}`,
      ["tests-on-stop", "git-context", "--set", "command=true"],
      count,
    );
  const compare = <Size>(
    name: string,
    [small, large]: [Size, Size],
    job: (size: Size) => Job,
  ): void => {
    const ms = timeAll({ small: job(small), large: job(large) }, 7);
    row(name, ms.large, ms.small, "ms", `a tenth of it (${ms.small.toFixed(0)} ms)`);
  };

  for (const guard of ["block-rm-rf", "protect-files"]) {
    compare(`${guard}, 50,000 commands`, [5000, 50_000], (count) => app.hook(guard, chain(count)));
  }
  const settings: [Project, Project] = [withHooks(1000), withHooks(10_000)];
  for (const args of [["add", "block-rm-rf", "--dry-run", "--json"], ["list"], ["doctor"]]) {
    compare(`hookkit ${args[0]}, 10,000 hooks`, settings, (project) => cli(project, ...args));
  }
  const repositories: [Project, Project] = [withFiles(5000), withFiles(50_000)];
  compare("tests-on-stop, 50,000 files", repositories, (project) =>
    project.hook("tests-on-stop", STOP),
  );
  compare("git-context, 50,000 files", repositories, (project) =>
    project.hook("git-context", START),
  );
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
startUp();
const packed = execFileSync("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], {
  encoding: "utf8",
});
const size = Number(/"unpackedSize": (\d+)/.exec(packed)?.[1]) / 1e6;
console.log(`${"the installed package".padEnd(38)}${size.toFixed(2).padStart(7)} MB\n`);
growth();
