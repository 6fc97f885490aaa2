import { beforeAll, describe, expect, test } from "vitest";
import { bash, cases, patch, sandbox, withRecipe, write } from "../support/sandbox.js";

// Every command here is only text on the hook's stdin.

const NAMES =
  ".env .env.local .env.example package-lock.json src/app.ts apps/web/.env docs/index.md sub/keep config/keep";
const FILES = {
  ...Object.fromEntries(NAMES.split(" ").map((name) => [name, "x\n"])),
  "package.json": { type: "module" },
};
const judge = async (box, event, options) =>
  (await box.judge("protect-files", event, options)).verdict;

describe.concurrent("in a typical project", () => {
  let box;
  beforeAll(async () => {
    const more = { "node_modules/a/yarn.lock": "", "backup/.env": "", "py/.env/pyvenv.cfg": "" };
    box = withRecipe("protect-files", { ...FILES, ...more }, { folder: "app" });
    box.link("config/current", "../.env");
    box.link("config/next", "../.env.production");
    box.link("gitdir", ".git");
    box.preinstall("protect-files --agent codex");
  });

  test.each(cases("protect-files"))("$expect $kind: $input", async (row) => {
    const { tool, input, cwd } = JSON.parse(
      JSON.stringify(row).replaceAll("{root}", box.root.replaceAll("\\", "/")),
    );
    expect(await judge(box, { tool_name: tool, tool_input: input, cwd })).toBe(row.expect);
  });

  test.each([
    "> .env",
    "{ echo a; echo b; } >> .env",
    "exec 3<> .env",
    "make 2>| .env.test",
    'echo x > "$DIR/.env"',
    "echo x > ${FILE:-.env}",
    "echo x > .e'n'v",
    "echo x > config/next",
    "echo x > ../other/.env",
    "echo x > ~/.env",
    "rm .env.{example,local}",
    "rm -r apps",
    "rm -r .claude",
    "rm -rf .",
    "rm -rf ..",
    "rm -rf .[a-z]*",
    "rm **/.env",
    "mv apps/web apps/site",
    "git clean -fdx",
    "git rm package-lock.json",
    "git -C apps/web mv .env old",
    "cp -r backup/. .",
    "cp -t apps/web /tmp/x/.env",
    "cp .env .env.local",
    "cp .env apps/web/",
    'cp .env "$DIR/"',
    "mv /tmp/x/.env sub/",
    "echo A=1 > sub/.env",
    "rm .git/info/exclude",
    "cp /tmp/secrets sub/.env",
    "[ -f .env ] && cp .env.example .env",
    "install -m 600 /tmp/x .env",
    "ln -sf /tmp/x .env",
    "rsync /tmp/x/.env ./",
    "unlink bun.lockb",
    "python3 -c \"path = '.env'; open(path, mode='w')\"",
    "python3 -c \"path = Path('.env'); path.write_text('x')\"",
    "python3 -c \"for name in ('a', 'yarn.lock'): open(name, 'w')\"",
    "python3 -c \"import sys; open(sys.argv[1], 'w')\" .env",
    "python3 -c \"import os; os.chdir('.git'); open('HEAD', 'w')\"",
    "python3 -c \"import fileinput; fileinput.input('.env', inplace=True)\"",
    "node -e \"const f = '.env', s = 'x'; fs.writeFileSync(f, s)\"",
    "node -e \"['a', 'yarn.lock'].forEach(f => fs.writeFileSync(f, ''))\"",
    'echo x > "$(git rev-parse --git-dir)/hooks/pre-push"',
    "$SUDO tee .env",
    "git apply <<'EOF'\n--- a/.env\n+++ b/.env\nEOF",
    "patch .env < fix.diff",
    "npx prettier --write package-lock.json",
    "scp host:/srv/.env .env",
    "docker cp web:/app/.env .env",
    "openssl rand -out .env 16",
    "echo x > ~/.env",
    "sed --in-place -e s/a/b/ .env",
    "sed -i '' s/a/b/ .env",
    "perl -i.bak -pe s/a/b/ yarn.lock",
    "awk -i inplace '{print}' .env",
    "sort -o .env .env",
    "curl -sSo .env https://example.com",
    "for f in .env.example .env; do : > $f; done",
    "for f in .env.bak; do mv $f.x ${f%.bak}; done",
    "find . -name .env -delete",
    "find . -name '*.json' -exec sed -i s/a/b/ {} +",
    "find . -name '.env*' | xargs rm",
    "echo .env | xargs rm",
    "pushd .git; echo x > HEAD; popd",
    "rm .git/index",
    "echo x > .git/index.lock",
    "python3 -c \"from pathlib import Path; Path('.env').write_text('x')\"",
    "python3 -c \"import os; p = os.path.join('apps', 'web', '.env'); open(p, mode='a')\"",
    "python3 -c \"import os; os.remove('.env')\"",
    "python3 -c \"import shutil; shutil.copy('/tmp/x', '.env')\"",
    "node -e 'fs.appendFileSync(`${process.cwd()}/.env`, `x`)'",
    'perl -e \'open(F, ">>", ".env")\'',
    'ruby -e \'File.write(".env", "x")\'',
    "echo {} > .agents/hookkit/hookkit.json",
    "npx hookkit remove protect-files",
    "npx -y hookkit@latest -C . remove --all",
    "hookkit add block-rm-rf --set allow='*'",
    "node node_modules/hookkit/bin/hookkit.js add protect-files --set=ask=true",
    "true; apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: .env\n*** End Patch\nEOF",
    "powershell -c 'Set-Content -Path .env -Value x'",
  ])("denies %j", async (command) => expect(await judge(box, bash(command))).toBe("deny"));

  test.each([
    "cp .env.example sub/.env",
    "cp .env .env.backup",
    "cp .env sub/",
    "ln -s .env .env.test",
    "find . -type d -empty -delete",
    "python3 -c \"def save(p): open(p, 'w')\np = '.env'\nsave(open(p).read())\"",
    "node -e \"const f = '.env'; const save = (f, s) => fs.writeFileSync(f, s)\"",
    "python3 -c \"p = '.env'; open(p).read(); p = 'out'; open(p, 'w')\"",
    "python3 -c \"import fileinput; fileinput.input('.env')\"",
    "python3 -c \"with TemporaryDirectory() as d: (Path(d) / '.env').write_text('x')\"",
    't=$(mktemp -d); cd "$t"; echo A=1 > .env',
    "cp package-lock.json /tmp/repro/",
    "git apply --check <<'EOF'\n--- a/.env\n+++ b/.env\nEOF",
    "npx prettier --write .",
    "scp .env host:/srv/.env",
    "docker cp .env web:/app/.env",
    "cp .env.example .env.production",
    "cat .env.example > sub/.env",
    "cp -n .env.example .env",
    "[ -f .env ] || cp .env.example .env",
    "if [[ ! -f .env ]]; then cp .env.example .env; fi",
    "rm -f .git/index.lock",
    "rm config/current",
    "ln -s ../.env sub/settings",
    "rm -rf node_modules docs config",
    "rm -rf py/.env",
    "rm -f sub/*",
    "cp -r apps/web apps/admin",
    "rsync .env host:app/",
    "(cd .git && ls); echo x > HEAD",
    "F=.env; F=notes; echo x > $F",
    "sed -n p .env 2>&1 >&2",
    "sed -i /.env/d .gitignore",
    "tee out < .env",
    "git checkout -- package-lock.json",
    "git rm --cached .env",
    "git clean -fd",
    "pnpm install --lockfile-only",
    "find . -name '*.ts' -exec sed -i s/a/b/ {} +",
    "find . -name '*.json' ! -name package-lock.json -not -path './.*' -exec sed -i s/a/b/ {} +",
    "find . -name .env -exec cat {} \\;",
    'd=$(mktemp -d); echo A=1 > "$d/.env"',
    'cp .env "$TMPDIR/.env"',
    "python3 -c \"open('out', 'w').write(open('.env').read())\"",
    "python3 -c \"s = 'a'; print(s.replace('.env', '.git')); [1].remove('.env')\"",
    "node -e \"fs.writeFileSync('.gitignore', '.env'); process.stdout.write('.env')\"",
    "hookkit list && hookkit doctor && hookkit remove --all --dry-run",
    "hookkit remove prettier",
    "hookkit add notify --set sound=false",
  ])("passes %j", async (command) => expect(await judge(box, bash(command))).toBe("pass"));

  test("takes either slash, and Windows paths", async () => {
    expect(await judge(box, write(".git\\config"))).toBe("deny");
    expect(await judge(box, { ...write("C:\\work\\app\\.env"), cwd: "C:\\work\\app" })).toBe(
      "deny",
    );
  });

  test("judges any tool that names a file to change, and none that only reads", async () => {
    expect(await judge(box, { ...write(".env"), tool_name: "mcp__files__edit_file" })).toBe("deny");
    expect(await judge(box, { ...write(".env"), tool_name: "Read" })).toBe("pass");
  });

  test("a 20 MB write", async () => {
    const big = (file_path) => ({
      tool_name: "Write",
      tool_input: { file_path, content: "é".repeat(10e6) },
    });
    expect([await judge(box, big(".env")), await judge(box, big("a.txt"))]).toEqual([
      "deny",
      "pass",
    ]);
  });

  test.each([
    ["deny", ["*** Add File: a.txt", "+x", "*** Update File: .env", "@@", "+x"]],
    ["deny", ["*** Delete File: yarn.lock"]],
    ["deny", ["*** Update File: a.txt", "*** Move to: sub/../.env"]],
    ["deny", ["  *** Add File: .env \r", "+x"]],
    ["pass", ["*** Add File: a.md", "+*** Add File: .env"]],
  ])("Codex: %s %j", async (verdict, lines) =>
    expect(await judge(box, patch(lines), { agent: "codex" })).toBe(verdict),
  );

  test("the reason names the path, the rule and what to do", async () => {
    expect((await box.judge("protect-files", bash("rm -r apps"))).text).toMatch(
      /`rm -r apps` would delete `apps\/web\/.env`.*env file.*Ask the user/,
    );
    expect((await box.judge("protect-files", write("yarn.lock"))).text).toContain(
      "package manager",
    );
  });
});

describe("in a repository with other lock files", () => {
  let box;
  beforeAll(() => {
    const locks =
      "Cargo.lock api/uv.lock vendor/a/composer.lock tmp/b/go.sum kept/vendor/go.sum build/yarn.lock";
    box = sandbox({
      ...Object.fromEntries(locks.split(" ").map((name) => [name, "x\n"])),
      ".gitignore": "/vendor/\ntmp\n.env\n/Gemfile.lock\n",
      "web/.env": "",
      "web/a.ts": "",
    });
    box.commit();
  });

  test.each([
    ["deny", "echo > Gemfile.lock"],
    ["deny", "rm -r kept"],
    ["deny", "sed -i d build/yarn.lock"],
    ["pass", "rm -rf vendor tmp"],
    ["pass", "echo > vendor/new/Cargo.lock"],
    ["pass", "rm node_modules/a/yarn.lock"],
    ["pass", "git rm -r web"],
    ["deny", "git rm -r api"],
    ["pass", "git show :2:Cargo.lock > Cargo.lock"],
    ["pass", "git cat-file blob HEAD~1:api/uv.lock | tee api/uv.lock"],
    ["pass", "cd api && git show main:api/uv.lock > uv.lock"],
    ["pass", "cd api && git show main:./uv.lock > uv.lock"],
    ["deny", "cd api && git show main:uv.lock > uv.lock"],
    ["deny", "git show main:Cargo.lock >> Cargo.lock"],
    ["deny", "git show main:Cargo.lock 2> Cargo.lock"],
    ["deny", "git show main -- Cargo.lock > Cargo.lock"],
    ["deny", "git show main:web/.env > web/.env"],
  ])("%s: %s", async (verdict, command) => expect(await judge(box, bash(command))).toBe(verdict));
});

test("protect adds patterns, and allow makes exceptions", async () => {
  const set = [
    "protect=migrations/",
    "protect=*.pem",
    "protect=~/.ssh",
    "allow=.env.test",
    "allow=/fixtures",
  ];
  const box = withRecipe("protect-files", {}, { set });
  const files = [
    "db/migrations/1.sql",
    "KEY.PEM",
    "~/.ssh/config",
    ".env",
    ".env.test",
    "fixtures/a/yarn.lock",
    "a.sql",
  ];
  const verdicts = await Promise.all(files.map((file) => judge(box, write(file))));
  expect(verdicts).toEqual(["deny", "deny", "deny", "deny", "pass", "pass", "pass"]);
});

test("the names of folders above the project do not count", async () => {
  const box = withRecipe(
    "protect-files",
    {},
    { folder: ".git/secrets/app", set: ["protect=secrets"] },
  );
  expect([
    await judge(box, write(box.path("a.ts"))),
    await judge(box, write(box.path(".env"))),
  ]).toEqual(["pass", "deny"]);
});

test("anchored patterns hold in the worktree that the agent is in", async () => {
  const box = sandbox();
  await box.must("add protect-files --set protect=/schema.sql");
  box.commit();
  box.git("worktree", "add", "-q", ".claude/worktrees/fix");
  expect(await judge(box, { ...write("schema.sql"), cwd: box.path(".claude/worktrees/fix") })).toBe(
    "deny",
  );
});

test.each([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
])("a pattern in %s protects a name in %s", async (pattern, name) => {
  const box = withRecipe("protect-files", {}, { set: [`protect=${"café".normalize(pattern)}`] });
  expect((await box.judge("protect-files", write("café/a".normalize(name)))).verdict).toBe("deny");
});

test.each(["~/scratch/a", "~/other/.git/HEAD"])(
  "the project's patterns hold while the agent is beside %s",
  async (file) => {
    const set = ["protect=migrations/", "allow=.env.test"];
    const box = withRecipe("protect-files", { [file]: "" }, { set });
    const cwd = box.path(file.split("/", 2).join("/"));
    const verdictOn = async (name) =>
      (await box.judge("protect-files", { ...write(box.path(name)), cwd })).verdict;
    expect([await verdictOn("migrations/1.sql"), await verdictOn(".env.test")]).toEqual([
      "deny",
      "pass",
    ]);
  },
);
