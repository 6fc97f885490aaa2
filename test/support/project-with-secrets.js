import childProcess from "node:child_process";
import { vi } from "vitest";
import { bash, GUARDS, sandbox } from "./sandbox.js";

export const KEY = "-----BEGIN PRIVATE KEY-----\nmadeup\n-----END PRIVATE KEY-----\n";

const FILES = {
  "package.json": '{"type":"module"}\n',
  "package-lock.json": "x\n",
  "src/app.ts": "// TODO: retry\nexport const key = process.env.API_KEY;\n",
  "docs/index.md": "x\n",
  "sub/keep": "x\n",
  ".gitignore": ".env\n.env.local\n.dev.vars\n.envrc\ncerts/\n",
  ".env": "API_KEY=madeup-1\nDATABASE_URL=postgres://app:madeup-2@localhost/app\n",
  ".env.local": "STRIPE_SECRET=madeup-3\n",
  "apps/web/.env": "SESSION_SECRET=madeup-4\n",
  ".dev.vars": "WORKER_TOKEN=madeup-5\n",
  ".envrc": "export DEPLOY_TOKEN=madeup-6\n",
  "certs/server.key": KEY,
  ".env.example": "API_KEY=\nDATABASE_URL=\n",
  ".env.test": "API_KEY=test\n",
  "test/fixtures/dummy.pem": KEY,
  "~/.ssh/id_ed25519": KEY,
  "~/.ssh/id_ed25519.pub": "ssh-ed25519 madeup\n",
  "~/.ssh/known_hosts": "example.com ssh-ed25519 madeup\n",
  "~/.aws/credentials": "[default]\naws_secret_access_key = madeup-7\n",
  "~/.aws/config": "[default]\nregion = eu-west-1\n",
  "~/.kube/config": "users:\n- user:\n    token: madeup-8\n",
  "~/.config/gh/hosts.yml": "example.com:\n  oauth_token: madeup-9\n",
  "~/.npmrc": "//example.com/:_authToken=madeup-10\n",
  "~/.netrc": "machine example.com login dev password madeup-11\n",
};

/** A project on main, committed, with its secrets ignored. `untracked` comes after the commit. */
export function projectWithSecrets({ files, untracked = {}, git = [] } = {}) {
  const box = sandbox({ ...FILES, ...files }, { folder: "app", shared: true });
  box.commit();
  box.link("config/current", "../.env");
  box.link("gitdir", ".git");
  for (const [file, text] of Object.entries(untracked)) box.write(file, text);
  for (const line of git) box.git(...line.split(" "));
  return box;
}

const DEFAULT_PACKS = ["data", "cloud", "git-hooks", "system"];

/** What `--set` would store for these pairs, all of which are for lists. */
function optionsOf(pairs) {
  const options = {};
  for (const pair of pairs) {
    const [, key, sign, value] = /^(\w+)([+-]?)=(.*)$/s.exec(pair);
    const before = options[key] ?? (key === "packs" && sign ? DEFAULT_PACKS : []);
    options[key] = sign === "-" ? before.filter((item) => item !== value) : [...before, value];
  }
  return options;
}

const projects = new Map();
const gitAnswers = new Map();
const { spawnSync } = childProcess;

/** No case changes its project, so git need not be asked one question twice. */
function askedOnce(file, args, options) {
  const question = JSON.stringify([file, args, options]);
  if (!gitAnswers.has(question)) gitAnswers.set(question, spawnSync(file, args, options));
  return gitAnswers.get(question);
}

/** Judges one line of a case file in this process. Cases with the same files share a project. */
export async function judgeCase(recipe, raw, { together = false } = {}) {
  const key = JSON.stringify([raw.files, raw.untracked, raw.git]);
  const box = projects.get(key) ?? projectWithSecrets(raw);
  projects.set(key, box);
  const row = JSON.parse(
    JSON.stringify(raw).replace(/\{(root|home)\}/g, (_, name) => box[name].replaceAll("\\", "/")),
  );
  const others = together ? GUARDS.map((name) => [name, {}]) : [];
  box.configure({ ...Object.fromEntries(others), [recipe]: optionsOf(row.set ?? []) });
  const tool = row.tool && { tool_name: row.tool, tool_input: row.input };
  const event = { ...bash(row.command), ...tool, cwd: row.cwd ?? box.root };
  const spy = vi.spyOn(childProcess, "spawnSync").mockImplementation(askedOnce);
  return box.judge(undefined, event, { env: row.env }).finally(() => spy.mockRestore());
}
