import { beforeAll, describe, expect, test } from "vitest";
import { bash, cases, FOLDER, WINDOWS, withRecipe } from "../support/sandbox.js";

// Every command here is only text on the hook's stdin.

function table(name, setUp, { deny = [], pass = [] }, toEvent = bash) {
  describe.concurrent(name, () => {
    let box;
    beforeAll(async () => {
      box = await setUp();
    });
    test.each([
      ...deny.map((command) => ["deny", command]),
      ...pass.map((command) => ["pass", command]),
    ])("%s: %j", async (verdict, command) =>
      expect((await box.judge("block-rm-rf", toEvent(command))).verdict).toBe(verdict),
    );
  });
}

const plain = () => withRecipe("block-rm-rf", { "package.json": { type: "module" } });
const labelled = (verdict) =>
  cases("block-rm-rf")
    .filter((row) => row.expect === verdict)
    .map((row) => row.command);

table("the labelled cases", plain, { deny: labelled("deny"), pass: labelled("pass") });

table("other spellings", plain, {
  deny: [
    "rm --recur x",
    'r"m" -"r" x',
    "$'\\x72m' -r x",
    "$(which rm) -rf x",
    "${RM:-rm} -rf x",
    "rm {-r,-f} x",
    'flags=(-r -f); rm "${flags[@]}" x',
    'set -- -r x; rm "$@"',
    'run() { "$@"; }; run rm -r x',
    "for flag in -v -r; do rm $flag x; done",
    'if test -n "$A"; then f=-r; else f=-v; fi; rm $f x',
    "trap 'rm -rf \"$out\"' EXIT",
    "trap 'rm -rf out' EXIT; exit 0",
    "env -S 'rm -rf x'",
    "env -i -u A B=1 rm -r x",
    "timeout -s KILL 5 rm -r x",
    "su - deploy -c 'rm -rf x'",
    "flock /tmp/lock rm -r x",
    "watch -n 5 rm -rf x",
    "bash -o pipefail -ec 'rm -r x'",
    "bash +e -c 'rm -r x'",
    "bash -c -- 'rm -r x'",
    "bash -s <<< 'rm -r x'",
    "bash <(echo rm -r x)",
    "source <(printf 'rm -r %s\\n' x)",
    "printf 'cd a\\nrm -r x\\n' | sudo sh",
    "echo 'rm -r x' | tee log | sh",
    "echo 'rm -r x' | xargs -I{} sh -c '{}'",
    "parallel rm -r {} ::: a b",
    "parallel ::: 'rm -r a'",
    "ls | parallel -j4 'rm -rf {}/dist'",
    "diff <(rm -r x) y",
    "echo ${A:-$(rm -r x)}",
    "echo $((1 + $(rm -r x)))",
    "[[ -n $(rm -r x) ]]",
    "echo `echo \\`rm -r x\\``",
    "find . -name '*.orig' -exec rm {} +",
    "find . -type d -exec sh -c 'rm \"$1\"/*' _ {} \\;",
    "pnpm dlx rimraf x",
    "yarn rimraf x",
    "node node_modules/rimraf/bin.js x",
    "yarn workspace web rimraf dist",
    "yarn workspaces foreach -A exec rm -rf dist",
    "npx lerna exec -- rm -rf dist",
    'npx concurrently "tsc -w" "rm -rf dist"',
    "mise exec node@20 -- npx rimraf dist",
    "fd -t d dist -x rm -rf",
    "$SUDO rm -rf /opt/app",
    "${SUDO:-} rm -rf x",
    "python3 -c \"import subprocess; cmd=['rm','-rf','x']; subprocess.run(cmd)\"",
    "pnpm --filter web exec rimraf dist",
    "npx -c 'rm -rf x'",
    "npx shx rm -rf x",
    "git rm -r src",
    "git clean --force",
    "git submodule foreach 'git clean -fdx'",
    "rsync -a --delete-after a/ host:b/",
    "uv run python -c 'from shutil import rmtree; rmtree(p)'",
    "python3 -c \"import os; os.system('rm -rf x')\"",
    "python3 -c \"import subprocess; subprocess.run(['rm', '-r', 'x'])\"",
    "python3 -c \"__import__('shutil').rmtree('x')\"",
    "node -e \"fs.promises.rm('x', { 'recursive': true })\"",
    "node -p \"require('child_process').execSync('rm -rf x')\"",
    "node -e \"require('rimraf').sync('x')\"",
    "node -e \"require('fs-extra').removeSync('x')\"",
    "node <<'JS'\nconst { rmSync } = require('fs');\nconst options = { recursive: true };\nrmSync('x', options);\nJS",
    "perl -MFile::Path -e 'rmtree \"x\"'",
    "ruby -e 'FileUtils.rm_rf(\"x\")'",
    "for d (a b) rm -r $d",
    "if [[ -d x ]] rm -rf x",
    'rm -rf x; echo "unclosed',
    "cmd /c rd /s /q x",
    "pwsh -Command 'Remove-Item x -Recurse'",
    "d=$(mktemp -d); rm -rf $d/..",
    "d=$(mktemp -d); d=src; rm -rf $d",
    "d=$(mktemp); rm -rf $d",
    "(d=$(mktemp -d)); rm -rf $d",
  ],
  pass: [
    "node -e \"console.log(/rm/.exec('rm -rf x'))\"",
    "perl -pi -e 's/rmtree\\(/remove_tree(/g' a.pm",
    't=$(mktemp -d 2>/dev/null || mktemp -d -t x); rm -rf "$t"',
    'python3 -c "import shutil, tempfile; d = tempfile.mkdtemp(); shutil.rmtree(d)"',
    "fd -t d dist",
    "perl -pi -e 's{a}{remove_tree($d)}' a.pm",
    "rm --help -r",
    "pnpm rm -r lodash",
    "yarn remove rimraf",
    "npm install -D rimraf",
    "sudo -l rm -rf x",
    "bash -n -c 'rm -rf x'",
    "bash script.sh -c 'rm -rf x'",
    "echo 'rm -rf x' | bash script.sh",
    "echo 'rm -rf x' > a.sh | sh",
    "ssh host 'rm -rf x'",
    "docker exec web rm -rf /cache",
    "aws s3 rm --recursive s3://bucket",
    "alias clean='rm -rf x'",
    "cmd='rm -rf x'; echo \"$cmd\"",
    "echo '$(rm -rf x)' \"\\$(rm -rf x)\"",
    "cat <<EOF\nrm -rf x\n\\$(rm -rf y)\nEOF",
    "ls | xargs echo rm -rf",
    "ls *.tmp | xargs rm -f",
    "find . -name -delete",
    "find . -name '*.sh' -exec grep -l 'rm -rf' {} +",
    "find . -type d -empty -exec rmdir {} +",
    "git clean -fdn",
    "git clean -i",
    "git rm -rn src",
    "rsync -a --delete --dry-run a/ b/",
    "parallel --dry-run rm -r ::: a",
    "python3 -c \"print('shutil.rmtree(x)')  # rmtree('x')\"",
    "python3 -c 'from shutil import rmtree'",
    "node -e \"fs.rmSync('x', { force: true })\"",
    "node -e \"fs.mkdirSync('x', { recursive: true })\"",
    'for f (*.md) echo "rm -rf $f"',
    'd=$(mktemp -d) && cd "$d" && git init && rm -rf .git; rm -rf "$d"',
    "d=`mktemp -d -t x.XXXX`; trap 'rm -rf \"$d\"' EXIT",
    'clean() { rm -rf "$d"; }; trap clean EXIT; d=$(mktemp -d)',
    'export WORK="$(mktemp --directory)"; rm -r "${WORK:?}"/*',
    "trap 'rm -rf \"$d\"' EXIT; d=$(mktemp -d) || exit 1; make; exit 0",
  ],
});

table(
  "PowerShell",
  plain,
  {
    deny: [
      "Remove-Item -Recurse -Force .\\build",
      "ri build -r",
      "rm build -Recurse:$true",
      "rd /s /q build",
      "if (Test-Path build) { Remove-Item build -Recurse }",
      "Get-ChildItem -Recurse *.log | Remove-Item",
      "gci | % { del $_ -Recurse }",
      "git clean -fdx",
    ],
    pass: [
      "rm -Force a.txt",
      "Remove-Item build -Recurse -WhatIf",
      "Get-ChildItem -Recurse; Remove-Item a.txt",
      'git commit -m "drop Remove-Item -Recurse; it was slow"',
      "Copy-Item a b -Recurse # Remove-Item -Recurse b",
    ],
  },
  (command) => ({ ...bash(command), tool_name: "PowerShell" }),
);

table(
  "allow",
  async () => {
    const files = { "dist/a.js": "", "src/a.ts": "", "packages/ui/dist/a.js": "" };
    const set = ["node_modules", "dist/", "/coverage", "$TMPDIR/*", "~/.cache/app"].map(
      (pattern) => `allow=${pattern}`,
    );
    const box = withRecipe("block-rm-rf", files, { set });
    box.link("dist/sources", "../src");
    return box;
  },
  {
    deny: [
      "rm -rf dist src",
      "rm -rf dist/..",
      "rm -rf dist/../src",
      'rm -rf "$X"/dist',
      "rm -rf dist/$X",
      "rm -rf ${X:-dist}",
      "rm -rf {dist,src}",
      "rm -rf *",
      "rm -rf DIST",
      "echo dist src | xargs rm -rf",
      "ls | xargs rm -rf dist",
      "rm -rf ../node_modules",
      "rm -rf packages/ui/coverage",
      "rm -rf dist/sources/",
      "rm -rf dist/sources/*",
      "(cd dist); rm -rf *",
      "cd node_modules; rm -rf *",
      "cd $X && rm -rf dist",
      'd=src; [ -n "$A" ] && d=dist; rm -rf $d',
      "d=dist; sh -c 'rm -rf $d/'",
      "d=dist; read d; rm -rf $d",
      "for d in dist src; do rm -rf $d; done",
      "find . -name '*.ts' -delete",
      "find . -mtime +1 -delete",
      "find . -name dist -o -name src | xargs rm -rf",
      "mv src x.js; find . -name '*.js' -exec rm -rf {} +",
      "git clean -fdx",
      'rm -rf "$TMPDIR"',
      "rm -rf ~/.cache",
      "pnpm -r exec rm -rf coverage",
      "python3 -c \"import os, shutil; os.chdir('..'); shutil.rmtree('dist')\"",
      "python3 -c \"import subprocess; subprocess.run('rm -rf dist', shell=True, cwd='..')\"",
      "python3 -c \"d = 'dist'\nfor d in ['src']: shutil.rmtree(d)\"",
      "python3 -c \"d = 'dist'\ndef clean(d): shutil.rmtree(d)\nclean('src')\"",
      "python3 -c \"for d in ['dist', 'src']: shutil.rmtree(d)\"",
      "rm -rf .",
    ],
    pass: [
      "rm -rf node_modules ./dist/ coverage",
      "rm -rf packages/*/dist",
      "rm -rf dist/*.js dist/sources",
      "rm -rf {dist,coverage}",
      "cd packages/ui && rm -rf dist",
      "cd dist; rm -rf *",
      "cd node_modules || exit; rm -rf *",
      'rm -rf "$PWD/dist" "$(git rev-parse --show-toplevel)/coverage"',
      "d=dist; rm -rf $d",
      'clean() { rm -rf "$@"; }; clean dist coverage',
      "for d in dist coverage; do rm -rf $d; done",
      "find dist -name '*.map' -delete",
      "find . -name dist -prune -exec rm -rf {} +",
      "find . -name a.js -delete",
      "find . -name dist -print0 | xargs -0 rm -rf",
      'find . -name dist | while read -r d; do rm -rf "$d"; done',
      "echo dist | xargs rm -rf",
      "git clean -fdx dist",
      "rsync -a --delete src/ dist/",
      "npx rimraf dist",
      "pnpm -r exec rm -rf dist",
      "python3 -c \"for d in ('dist', 'coverage'): shutil.rmtree(d)\"",
      "python3 -c \"import shutil; shutil.rmtree('dist')\"",
      "rm -rf ~/.cache/app",
      ...(WINDOWS ? [] : ['rm -rf "$TMPDIR/work"']),
    ],
  },
);

describe("large input", () => {
  const nested = (inner) => `${"( ".repeat(3000)}${inner}${" )".repeat(3000)}`;
  // Spends the analysis's budget in few rounds.
  const LONG_STEP = `echo ${"x".repeat(1000)}`;
  const shapes = {
    "a 1 MB heredoc": (last) => `cat > a <<'EOF'\n${"rm -rf it's\n".repeat(90_000)}EOF\n${last}`,
    "5,000 chained commands": (last) => `${"v=1 && cd . && echo $v && ".repeat(1700)}${last}`,
    "5,000 stages of a pipe": (last) => `${"cat | ".repeat(5000)}${last}`,
    "3,000 nested subshells": nested,
    "3,000 subshells with no spaces": (last) => `${"(".repeat(3000)}${last}${")".repeat(3000)}`,
    "3,000 nested substitutions": (last) => `${"echo $(".repeat(3000)}${last}${")".repeat(3000)}`,
    "3,000 wrappers": (last) => `${"sudo eval ".repeat(1500)}${last}`,
    "braces thirty times over": (last) => `${last} ${"{a,b,c,d}".repeat(30)}`,
    "loops in loops": (last) =>
      `${"for i in {1..99}; do ".repeat(8)}${LONG_STEP}; ${last}${"; done".repeat(8)}`,
    "a one-liner with a 1 MB word": (last) => `node -e '${"a".repeat(1e6)}'; ${last}`,
    "a one-liner that changes folder 3,000 times": (last) =>
      `python3 -c '${'os.chdir("a"); open("b", "w");'.repeat(3000)}'; ${last}`,
    "a value that doubles": (last) => `a=xx; ${"a=$a$a; ".repeat(60)}${last}`,
    "a function that calls itself": (last) => `f() { f; f; ${LONG_STEP}; ${last}; }; f`,
  };
  test.each(Object.entries(shapes))("%s", async (_name, shape) => {
    const box = await plain();
    expect((await box.judge("block-rm-rf", bash(shape("rm -rf x")))).text).toContain(
      "recursive delete",
    );
    expect((await box.judge("block-rm-rf", bash(shape("rm -f x")))).verdict).toBe("pass");
  });
});

describe.concurrent("answers", () => {
  test("a denial is JSON, the same reason on stderr, and exit 2", async () => {
    const { code, err, text } = await (await plain()).fire(
      "block-rm-rf",
      bash(`ls && rm -r ${"x".repeat(500)}`),
    );
    expect([code, err]).toEqual([2, `${text}\n`]);
    expect(text).toMatch(
      /^block-rm-rf: `rm -r x+…` is a recursive delete.* by name, or ask the user/,
    );
  });

  test("in Codex it is the JSON alone", async () => {
    const box = await plain();
    box.preinstall("block-rm-rf --agent codex");
    expect(await box.fire("block-rm-rf", bash("rm -r x"), { agent: "codex" })).toMatchObject({
      code: 0,
      err: "",
      verdict: "deny",
    });
  });

  test("with allow set, it names the target at fault", async () => {
    const box = withRecipe("block-rm-rf", {}, { set: ["allow=dist"] });
    expect((await box.fire("block-rm-rf", bash("rm -rf dist src"))).text).toContain(
      "delete of `src`",
    );
  });

  test("for a file, it suggests plain rm", async () => {
    const { text } = await (await plain()).judge(
      "block-rm-rf",
      bash("rm -rf package.json 2>/dev/null"),
    );
    expect(text).toMatch(/`rm -rf package.json 2>\/dev\/null`.* is a file.* plain `rm`/);
  });

  test("ask=true asks", async () => {
    const box = withRecipe("block-rm-rf", {}, { set: ["ask=true"] });
    expect(await box.fire("block-rm-rf", bash("rm -r x"))).toMatchObject({
      code: 0,
      verdict: "ask",
    });
  });

  test("only the tool's name and input are needed, and a call with nothing to judge prints nothing", async () => {
    const box = await plain();
    const send = (event) =>
      box.fire("block-rm-rf", JSON.stringify(event), { env: { CLAUDE_PROJECT_DIR: "" } });
    expect(
      (await send({ tool_name: "Bash", tool_input: { command: "rm -rf build" } })).verdict,
    ).toBe("deny");
    expect(await send({ tool_name: "Monitor", tool_input: { ws: {} } })).toMatchObject({
      code: 0,
      out: "",
      err: "",
    });
  });

  test.each(
    [
      ["", "is empty"],
      ['{"tool_name":', "not valid JSON"],
      ["[]", "not a JSON object"],
      ['{"tool_name":"Bash","tool_input":"ls"}', '"tool_input" is not an object'],
      ['{"tool_name":"Bash","tool_input":{"command":["ls"]}}', '"command" is not a string'],
      [" ".repeat(65 * 2 ** 20), "over 64 MB"],
    ].map(([input, cause]) => [cause, input]),
  )("denies when the input %s", async (cause, input) => {
    const { verdict, err } = await (await plain()).fire("block-rm-rf", input);
    expect(verdict).toBe("deny");
    expect(err).toContain(cause);
    expect(err.trim()).not.toContain("\n");
  });

  test("reads options saved with a byte order mark and CRLF", async () => {
    const box = await plain();
    box.write(
      `${FOLDER}/hookkit.json`,
      '\uFEFF{\r\n\t"recipes": { "block-rm-rf": { "allow": ["dist"] } }\r\n}\r\n',
    );
    expect((await box.fire("block-rm-rf", bash("rm -r dist"))).out).toBe("");
  });

  test("failOpen=true tells the user instead", async () => {
    const box = withRecipe("block-rm-rf", {}, { set: ["failOpen=true"] });
    expect(await box.fire("block-rm-rf", "{")).toMatchObject({
      verdict: "pass",
      text: expect.stringContaining("not valid JSON"),
    });
    expect((await box.fire("block-rm-rf", bash("rm -r x"))).verdict).toBe("deny");
  });
});
