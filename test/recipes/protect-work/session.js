import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { sandbox } from "../../support/sandbox.js";

// Plays a session as Claude Code would, and really makes each call. See test/cases/README.md.

const HELPERS = `
  work() { n=$(echo "$1" | tr -cd a-z); printf '%s\\n' "// $1" "const $n""Limit = compute$n(rows$n);" "report$n($n""Limit, '$n""Done');"; }
  put() { mkdir -p "$(dirname "$1")"; if [ -n "$2" ]; then work "$2"; else printf '%s\\n' "// text of $1" "export const one = 1;" "export const two = 2;"; fi > "$1"; }
  add() { work "$2" >> "$1"; }
  save() { git add -A; git commit -qm "\${1:-save}"; }\n`;
const FILES = `put README.md; put src/app.js; put src/calm.js; put src/util/a.js; put docs/guide.md; put docs/calm.md
  echo 'echo ok' > check.sh; put node_modules/pkg/index.js; put dist/out.js
  printf '%s\\n' node_modules dist coverage .env '.env.*' data/ '*.db' '*.local.*' '*.log' > .gitignore`;
const BASES = {
  none: FILES,
  unborn: FILES,
  git: `${FILES}; save first; echo more >> README.md; save second`,
};
const LATER = [
  { write: "src/later.js", content: "// LATER-new\n" },
  { prompt: "Where did my work go?", human: "mkdir -p docs; echo LATER-human >> docs/calm.md" },
];
const ENV = {
  GIT_AUTHOR_NAME: "dev",
  GIT_AUTHOR_EMAIL: "dev@example.com",
  GIT_COMMITTER_NAME: "dev",
  GIT_COMMITTER_EMAIL: "dev@example.com",
  npm_config_offline: "true",
};

/** Every mark in a file, or in what a ref, a stash or an index reaches. */
const MARKS = `{ grep -rah -E '(WORK|LATER)-' .. --exclude-dir=.git --exclude-dir=.local --exclude-dir=tmp --exclude='*.bin'
  git rev-list --objects --all --indexed-objects $(git stash list --format=%H) | cut -d' ' -f1 | git cat-file --batch
  } | grep -aoE '(WORK|LATER)-[a-z]+' | sort -u`;

/** A project after this shell text has run in it. */
export function projectAfter(script = "", { base = "git", options } = {}) {
  const box = sandbox({}, { folder: "app", git: base !== "none" });
  box.sh = (text) => {
    if (/(?:^|[\s"'=])\/(?!dev\/|\/ |')|\.\.\/\.\./.test(text.replace(/'s\/[^']*'/g, "")))
      throw new Error(`must stay in its scratch folder: ${text}`);
    const env = { ...box.env, ...ENV, GIT_CEILING_DIRECTORIES: box.top };
    return spawnSync("bash", ["-c", HELPERS + text], { cwd: box.root, env, encoding: "utf8" });
  };
  box.marks = () => box.sh(MARKS).stdout.split("\n").filter(Boolean);
  if (options) box.configure({ "protect-work": options }, `${box.temp}/.agents/hookkit`);
  const { status, stderr } = box.sh(`set -e\n${BASES[base]}\n${script}\nsleep 0.03`);
  if (status !== 0) throw new Error(stderr);
  return box;
}

export async function startSession(box, session_id = "s1") {
  const session = { heard: [], denied: false };
  let calls = 0;
  const fire = async (hook_event_name, fields) => {
    const result = await box.judge("protect-work", { session_id, hook_event_name, ...fields });
    if (result.out) session.heard.push(result.answer);
    return result;
  };

  /** Sends the event before a call. Gives a function that sends the one after it. */
  session.begin = async (tool_name, tool_input) => {
    const call = { tool_name, tool_input, tool_use_id: `call-${++calls}` };
    session.denied ||= (await fire("PreToolUse", call)).verdict === "deny";
    return () => fire("PostToolUse", call);
  };
  const call = async (tool, input, act) => {
    const end = await session.begin(tool, input);
    if (session.denied) return undefined;
    act();
    return end();
  };
  session.bash = (command) => call("Bash", { command }, () => box.sh(command));
  /** A call whose doings no analysis can see. */
  session.opaque = (text) => call("Bash", { command: "make" }, () => box.sh(text));
  session.play = async ({
    bash,
    write,
    content,
    edit,
    old,
    new: fresh,
    mcp,
    input,
    does,
    human,
    prompt,
  }) => {
    if (prompt) await fire("Stop", {});
    if (human) box.sh(human);
    if (prompt) await fire("UserPromptSubmit", { prompt });
    if (bash) await session.bash(bash);
    if (mcp) await call(mcp, input, () => box.sh(does));
    if (write)
      await call("Write", { file_path: box.path(write), content }, () => box.write(write, content));
    if (edit) {
      const details = { file_path: box.path(edit), old_string: old, new_string: fresh };
      await call("Edit", details, () => box.edit(edit, old, () => fresh));
    }
  };

  session.greeting = (await fire("SessionStart", { source: "startup" })).text;
  session.heard.length = 0;
  // A file's time moves in steps of a few milliseconds.
  await new Promise((done) => setTimeout(done, 10));
  return session;
}

/** Plays a case, goes on working, and runs a bare `undo`. */
export async function outcomeOf({ before, steps, later = LATER, base }) {
  const box = projectAfter(before, { base });
  const session = await startSession(box);
  for (const step of steps.slice(0, -1)) await session.play(step);
  const had = box.marks();
  await session.play(steps.at(-1));
  for (const step of session.denied ? [] : later) await session.play(step);
  const left = box.marks();
  await box.hookkit("undo");
  const now = box.marks();
  fs.rmSync(box.top, { recursive: true });
  const lacking = (marks, from) => marks.filter((mark) => !from.includes(mark));
  return { ...session, gone: lacking(had, left), lost: lacking([...had, ...left], now) };
}
