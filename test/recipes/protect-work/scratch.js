import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { vi } from "vitest";
import { findGitTree } from "../../../src/base/git-tree.ts";
import { undo } from "../../../src/cli/commands/undo.ts";
import { bash, sandbox } from "../../support/sandbox.js";
import { BASE, STATES } from "./states.js";

const PUT = `put() { mkdir -p "$(dirname "$1")"; echo "\${2:-text of $1}" > "$1"; }\n`;
const IDENTITY = {
  GIT_AUTHOR_NAME: "dev",
  GIT_AUTHOR_EMAIL: "dev@example.com",
  GIT_COMMITTER_NAME: "dev",
  GIT_COMMITTER_EMAIL: "dev@example.com",
};

/** Every mark that is in a file, or that git reaches from a ref, a stash or an index. */
const MARKS = `
  objects() {
    git -C "$1" rev-list --objects --all --indexed-objects $(git -C "$1" stash list --format=%H) |
      cut -d' ' -f1 | git -C "$1" cat-file --batch
  }
  { grep -rh WORK- .. --exclude-dir=.git --exclude-dir=remote.git --exclude-dir=hookkit
    for folder in . ../remote.git scratch/inner; do [ -d $folder ] && objects $folder; done
  } | grep -ao 'WORK-[a-z]*' | sort -u`;

const COLLECT_GARBAGE = `
  git reflog expire --expire-unreachable=now HEAD $(git for-each-ref --format='%(refname)' refs/heads)
  git gc -q --prune=now`;

const templates = new Map();

function withHelpers(box) {
  const env = { ...box.env, ...IDENTITY, GIT_CEILING_DIRECTORIES: box.top, GIT_EDITOR: "true" };
  return Object.assign(box, {
    /** Really runs shell text in the project. */
    sh: (script) =>
      spawnSync("bash", ["-c", PUT + script], { cwd: box.root, env, encoding: "utf8" }),
    marks: () => box.sh(MARKS).stdout.split("\n").filter(Boolean),
    ask: (command, options) => box.judge("protect-work", bash(command), options),
    options: (values) => box.configure({ "protect-work": values }),
    /** Runs the command in this process, and gives what it would print as JSON. */
    undo(id, flags) {
      const { root, home } = box;
      const workspace = { cwd: root, project: root, home, env: box.env, git: findGitTree(root) };
      const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
      try {
        undo(workspace, id, { ...flags, json: true });
        return JSON.parse(write.mock.calls[0][0]);
      } finally {
        write.mockRestore();
      }
    },
    saves: () => box.undo(undefined, { list: true }).saves,
  });
}

function templateOf(state) {
  if (!templates.has(state)) {
    const box = state
      ? copyOf(templateOf(), { shared: true })
      : withHelpers(sandbox({}, { folder: "app", shared: true }));
    const script = state
      ? (STATES[state].before ?? "")
      : `${BASE}; echo .claude >> .git/info/exclude; rm -r ../remote.git/hooks`;
    const { status, stderr } = box.sh(`set -e\n${script}`);
    if (status !== 0) throw new Error(`state ${state}: ${stderr}`);
    templates.set(state, box);
  }
  return templates.get(state);
}

function copyOf(template, options) {
  const box = withHelpers(sandbox({}, { folder: "app", git: false, ...options }));
  box.sh(`cp -a '${template.top}/.' ..`);
  // The copy must not point back at the template's worktree.
  box.write("../wt/.git", `gitdir: ${box.root}/.git/worktrees/wt\n`);
  box.write(".git/worktrees/wt/gitdir", `${box.top}/wt/.git\n`);
  return box;
}

/** A project in one of the states, in a session that has started. */
export async function projectIn(state) {
  const box = copyOf(templateOf(state));
  await box.judge("protect-work", { hook_event_name: "SessionStart", source: "startup" });
  // A file's time moves in steps of a few milliseconds.
  if (STATES[state].during) box.sh(`sleep 0.02; ${STATES[state].during}`);
  return box;
}

/** Each file of git's data, with its size and time. */
export function gitData(box) {
  return fs.readdirSync(box.path(".git"), { recursive: true }).map((name) => {
    const { size, mtimeMs } = fs.lstatSync(path.join(box.root, ".git", name));
    return `${name} ${size} ${mtimeMs}`;
  });
}

/**
 * Asks the guard, really runs the command, and undoes it if it passed and destroyed something.
 * `gone` are the marks that the command destroys, and `lost` those that stay gone though it passed.
 */
export async function outcomeOf(command, state) {
  if (/(?:^|[\s"'=])\/(?!dev\/null)|\.\.\/\.\./.test(command)) {
    throw new Error(`a command that is run must stay in its scratch folder: ${command}`);
  }
  const box = await projectIn(state);
  const [had, data] = [box.marks(), gitData(box)];
  const { verdict, text } = await box.ask(command);
  const touchedGit = gitData(box).join() !== data.join();
  const missing = () => {
    const has = had.length > 0 ? box.marks() : [];
    return had.filter((mark) => !has.includes(mark));
  };
  if (had.length > 0) box.sh(command);
  const gone = missing();
  let lost = [];
  if (verdict === "pass" && gone.length > 0) {
    if (gone.some((mark) => /commit|stash/.test(mark))) box.sh(COLLECT_GARBAGE);
    if (box.saves().length > 0) box.undo();
    lost = missing();
  }
  fs.rmSync(box.top, { recursive: true, force: true });
  return { verdict, text, gone, lost, touchedGit };
}

/** What is wrong with an outcome, for a command of this kind. See test/cases/README.md. */
export function faultIn({ verdict, text, gone, lost, touchedGit }, how) {
  if (touchedGit) return "the guard changed .git";
  if (lost.length > 0) return `lost ${lost}`;
  if (gone.length === 0) return verdict === "pass" ? undefined : `needless: ${text}`;
  const isOlder = (mark) => !/own|commit|resolved/.test(mark);
  const wanted = how === "sweep" && gone.some(isOlder) ? "deny" : "pass";
  return how === "either" || verdict === wanted ? undefined : `${verdict} with ${gone} at stake`;
}
