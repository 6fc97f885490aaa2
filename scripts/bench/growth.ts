import { bash, START, STOP } from "./events.ts";
import { row, timeAll } from "./measure.ts";
import { cli, type Job, makeProject, type Project, type Setting } from "./scratch.ts";

export function growth({ top }: Setting): void {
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
