import { cpSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isExecutable } from "../../src/base/programs.ts";
import { edit } from "./events.ts";
import { row, timeAll } from "./measure.ts";
import { type Job, makeProject, type Project, type Setting } from "./scratch.ts";

/** Each tool's config, a file for it, and the arguments with which people run it. */
const NATIVE = [
  { program: "ruff", config: "ruff.toml", file: "a.py", text: "a( 1 )", args: ["format", "-n"] },
  { program: "gofmt", config: "go.mod", file: "a.go", text: "package  a", args: ["-w"] },
];
const ROUNDS = 60;

/** The format recipe beside the tool's own time, and Prettier through each recipe. */
export function formatting({ top, against }: Setting): void {
  const app = makeProject(top, "format", ["format", "prettier"]);
  app.write(".claude/hooks/hookkit/empty", "");
  const floor = app.hook("empty", edit("a"));

  for (const { program, config, file, text, args } of NATIVE) {
    const paths = (app.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
    if (!paths.some(isExecutable)) {
      console.log(`${program} is not on PATH`);
      continue;
    }
    app.write(config, "");
    const alone = {
      ...formats(app, "format", file, text),
      argv: [program, ...args, `src/${file}`],
    };
    const ms = timeAll({ floor, alone, hook: formats(app, "format", file, text) }, ROUNDS);
    row(`${program} alone`, ms.alone, ms.floor, "ms", "floor");
    row(`format, on top of ${program}`, ms.hook - ms.alone, ms.floor, "ms", "floor");
  }

  const withPrettier = (project: Project, recipe: string): Job => {
    project.write(".prettierrc", "{}");
    project.write("node_modules/.keep", "");
    symlinkSync(join(top, "prettier"), join(project.root, "node_modules/prettier"));
    return formats(project, recipe, "a.js", "const  a={b:1}");
  };
  cpSync("node_modules/prettier", join(top, "prettier"), { recursive: true });
  const earlier =
    against && makeProject(top, "earlier", ["prettier"], 0, join(against, "bin/hookkit.js"));
  const jobs: Record<string, Job> = {
    floor,
    prettier: withPrettier(makeProject(top, "only-prettier", ["prettier"]), "prettier"),
    "format with Prettier": withPrettier(app, "format"),
    ...(earlier && { "prettier of the other checkout": withPrettier(earlier, "prettier") }),
  };
  const ms = timeAll(jobs, ROUNDS);
  for (const [name, time] of Object.entries(ms)) row(name, time, ms.floor ?? 0, "ms", "floor");
}

/** A job that gives a recipe a file which needs formatting, through the installed entry. */
function formats(project: Project, recipe: string, file: string, text: string): Job {
  const event = { hook_event_name: "PostToolUse", ...edit(join(project.root, "src", file)) };
  return { ...project.entry(recipe, event), before: () => project.write(`src/${file}`, text) };
}
