import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { isOnPath } from "../../src/base/programs.ts";
import {
  figure,
  lowerQuartile,
  overCommands,
  peakMemory,
  row,
  sum,
  timeAll,
  timeOnce,
} from "./measure.ts";
import type { Job, Project, Setting } from "./scratch.ts";
import { bash, cli, makeProject } from "./scratch.ts";

const FOUR_GUARDS = ["protect-files", "protect-secrets", "block-commands", "block-rm-rf"];

export function guards({ top, commands }: Setting): void {
  const app = makeProject(top, "guards", FOUR_GUARDS, 100);
  const script = join(top, "node_modules/cc-safety-net/dist/bin/cc-safety-net.js");
  const argv = ["node", script, "hook", "--coding-cli"];
  if (!app.run(argv, bash("git reset --hard")).includes("deny")) {
    throw new Error("cc-safety-net is not judging commands");
  }
  overCommands(commands, app.floor, {
    "four guards": (command) => [app.entry(bash(command))],
    "cc-safety-net": (command) => [{ argv, project: app, input: bash(command) }],
  });
}

const USUAL = ["protect-work", "protect-files", "protect-secrets", "block-commands", "git-context"];
const MB = 2 ** 20;

/** All hooks before and after a call, with the recipes that `init` chooses. */
export function checkpoints({ top, commands }: Setting): void {
  const [small, large] = [100, 50_000].map((files) => {
    const app = makeProject(top, `call${files}`, USUAL, files);
    for (const file of ["src/1/1.js", "notes.md"]) app.write(file, "some work\n");
    app.write(".git/info/exclude", ".env\ndev.db\n");
    app.write(".env", "API_KEY=sk-made-up-0123456789\n");
    timeOnce(app.entry({ hook_event_name: "SessionStart", source: "startup" }));
    return app;
  }) as [Project, Project];
  const around = (app: Project, command: string): Job[] => [
    app.entry(bash(command)),
    app.entry(bash(command, "PostToolUse", "a line of output\n".repeat(50))),
  ];
  const timeCall = (app: Project): number => sum(around(app, "make").map(timeOnce));

  overCommands(commands, small.floor, { "one call": (command) => around(small, command) });
  figure(
    "one call with 50,000 files",
    lowerQuartile(Array.from({ length: 12 }, () => timeCall(large))),
    "ms",
  );

  // Each call changes a source file and a database of 5 MB.
  const [before, after] = around(small, "make") as [Job, Job];
  for (let n = 0; n < 1000; n += 1) {
    timeOnce(before);
    small.write(`src/${n % 40}/${n % 40}.js`, `export const n = ${n};\n`.repeat(200));
    small.write("dev.db", "a row\n".repeat(870_000 + n));
    timeOnce(after);
  }
  figure(
    "the store after 1,000 calls",
    Number.parseInt(small.run(["du", "-sm", "../home/.local/state"]), 10),
    "MB",
  );

  const full = makeProject(top, "full", USUAL);
  for (let n = 0; n < 5000; n += 1)
    full.write(
      `new/${n}`,
      randomBytes(n < 6 ? (4.9 * MB) >> 0 : 4000)
        .toString("hex")
        .replace(/.{8}/g, "$& ")
        .slice(0, 10 * MB),
    );
  const [start, end] = around(full, "make") as [Job, Job];
  figure("memory of a full checkpoint", peakMemory(start), "MB");
  for (let n = 0; n < 6; n += 1) full.write(`new/${n}`, "other words ".repeat(800_000));
  figure("memory of the next, after six 10 MB files were replaced", peakMemory(end), "MB");
}

export function masking({ top }: Setting): void {
  const app = makeProject(top, "masking", ["protect-secrets"]);
  const values = Array.from({ length: 200 }, () => randomBytes(18).toString("base64"));
  app.write(".env", values.map((value, n) => `SERVICE_${n}_TOKEN=${value}\n`).join(""));
  const lines = Array.from(
    { length: 160_000 },
    (_, n) =>
      `${n} GET /v1/charges ${n % 800 === 0 ? values[n / 800] : randomBytes(18).toString("base64")} status=200 in 12 ms`,
  );
  const job = app.entry(bash("make", "PostToolUse", lines.join("\n").slice(0, 10 * MB)));
  if (!app.run(job.argv, job.input).includes("[hidden: SERVICE_9_TOKEN]"))
    throw new Error("nothing was masked");
  figure("10 MB of output, 200 secrets", timeAll({ job }, 9).job, "ms");
}

export function commandLine({ top }: Setting): void {
  const all = makeProject(top, "all", ["--all", "--set", "command=true"], 100);
  const guarded = makeProject(top, "guarded", ["protect-files"]);
  const jobs = {
    floor: all.floor,
    "list, all recipes installed": cli(all, "list"),
    "doctor, one guard installed": cli(guarded, "doctor"),
  };
  const ms = timeAll(jobs, 30);
  for (const [name, time] of Object.entries(ms)) row(name, time, ms.floor, "ms", "floor");
}

/** Each tool's config, a file for it, and the arguments with which people run it. */
const FORMATTERS = [
  { program: "ruff", config: "ruff.toml", file: "a.py", text: "a( 1 )", args: ["format", "-n"] },
  { program: "gofmt", config: "go.mod", file: "a.go", text: "package  a", args: ["-w"] },
];

export function formatting({ top }: Setting): void {
  const app = makeProject(top, "format", ["format"]);
  for (const { program, config, file, text, args } of FORMATTERS) {
    if (!isOnPath(program, app.env)) {
      console.log(`${program} is not on PATH`);
      continue;
    }
    app.write(config, config.endsWith("toml") ? "[format]\n" : "");
    const before = (): void => app.write(file, text);
    const tool_input = { file_path: join(app.root, file) };
    const hook = {
      ...app.entry({ hook_event_name: "PostToolUse", tool_name: "Write", tool_input }),
      before,
    };
    const alone = { argv: [program, ...args, file], project: app, before };
    const ms = timeAll({ floor: app.floor, alone, hook }, 60);
    row(`format, on top of ${program}`, ms.hook - ms.alone, ms.floor, "ms", "floor");
  }
}

export function growth({ top }: Setting): void {
  const app = makeProject(top, "growth", FOUR_GUARDS);
  const compare = (name: string, size: number, job: (size: number) => Job): void => {
    const ms = timeAll({ small: job(size / 10), large: job(size) }, 5);
    row(`${name}: ${size.toLocaleString("en")}`, ms.large, ms.small, "ms", "a tenth of it");
  };
  const times = <Item>(length: number, item: (n: number) => Item): Item[] =>
    Array.from({ length }, (_, n) => item(n));

  compare("four guards, chained commands", 20_000, (count) =>
    app.entry(bash(times(count, (n) => `echo ${n} > out/${n}`).join(" && "))),
  );
  for (const args of [["add", "block-rm-rf", "--dry-run", "--json"], ["list"], ["doctor"]]) {
    compare(`${args[0]}, hooks in the settings`, 10_000, (count) => {
      const project = makeProject(top, `${args[0]}${count}`, ["git-context"]);
      const Stop = times(count, (n) => ({ hooks: [{ type: "command", command: `echo ${n}` }] }));
      project.write(".claude/settings.local.json", JSON.stringify({ hooks: { Stop } }, null, 2));
      return cli(project, ...args);
    });
  }
}
