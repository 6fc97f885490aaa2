import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bash, COMMAND, edit, LOOP, START, STOP } from "./events.ts";
import { peakMemory, row, timeAll } from "./measure.ts";
import { cli, type Job, makeProject, type Setting } from "./scratch.ts";

/** Each script started by Node itself, as `launcher=node` does, and the CLI. */
export function startUp({ top }: Setting): void {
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
  packageSize();
}

function packageSize(): void {
  const args = ["pack", "--dry-run", "--json", "--ignore-scripts"];
  const packed = execFileSync("npm", args, { encoding: "utf8" });
  const size = Number(/"unpackedSize": (\d+)/.exec(packed)?.[1]) / 1e6;
  console.log(`${"the installed package".padEnd(46)}${size.toFixed(2).padStart(7)} MB`);
}
