import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { privateFolder } from "../../src/base/state-folder.ts";

// What every sandbox would make for itself is made once: an empty repository, and the compiled code
// that the CLI keeps in the temp folder.

const BIN = fileURLToPath(new URL("../../bin/hookkit.js", import.meta.url));
const WARM_UP = ["add --all", "test --bash $x", "doctor", "remove --all"];

const partOf = (scratch, name) => path.join(scratch, "head-start", name);

export function prepareHeadStart(scratch) {
  const [project, home, temp] = ["project", "home", "tmp"].map((name) => partOf(scratch, name));
  for (const folder of [project, home, temp]) fs.mkdirSync(folder, { recursive: true });
  const env = { ...process.env, HOME: home, USERPROFILE: home, TMPDIR: temp, TEMP: temp };
  const run = (file, ...args) => execFileSync(file, args, { cwd: project, env, stdio: "pipe" });

  run("git", "init", "-q", "-b", "main", "--template=");
  run("git", "config", "maintenance.auto", "false");
  // Each folder is made and deleted some two thousand times, and git makes these when it needs them.
  for (const folder of ["objects/info", "objects/pack", "refs/heads", "refs/tags"]) {
    fs.rmdirSync(`${project}/.git/${folder}`);
  }
  fs.mkdirSync(`${project}/.git/info`);
  fs.writeFileSync(`${project}/.git/info/exclude`, "# Patterns of this clone\n");
  fs.cpSync(`${project}/.git`, partOf(scratch, "repository"), { recursive: true });

  for (const line of WARM_UP) run(process.execPath, BIN, ...line.split(" "));
}

export function copyEmptyRepository(scratch, root) {
  fs.cpSync(partOf(scratch, "repository"), path.join(root, ".git"), { recursive: true });
}

/** Links are safe to share: the loader replaces a file, and never writes into one. */
export function linkCompiledCode(scratch, temp) {
  const [from, to] = [partOf(scratch, "tmp"), temp].map((folder) => privateFolder(folder));
  for (const name of fs.readdirSync(from).filter((each) => each.startsWith("code-"))) {
    if (!fs.existsSync(path.join(to, name)))
      fs.linkSync(path.join(from, name), path.join(to, name));
  }
}
