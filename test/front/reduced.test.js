import { describe, expect, test } from "vitest";
import { bash, sandbox, WINDOWS } from "../support/sandbox.js";
import { deniedWithoutNode, SHELLS } from "./batch.js";

// Every command here is only text.

const DELETES = [
  "rm -rf src",
  "echo start && sudo rm -R src 2>/dev/null",
  "sh -c 'rm -rf src'",
  "ls | xargs rm -r",
  "git clean -fdx",
];
const OFFENCES = {
  "block-rm-rf": [...DELETES, "npx rimraf src", "find src -delete"],
  "protect-work": [...DELETES, "git reset --hard", "git checkout -- .", "git restore . >log"],
  "protect-files": [
    "echo A=1 >> .env",
    "cat > web/.env.local <<EOF",
    "make 2>&1 > Cargo.lock",
    "cp notes.txt .env",
    "echo A=1 | tee .env",
    "sed -i s/a/b/ yarn.lock",
    "rm -rf .git",
  ],
};
const ORDINARY = [
  "echo .env >> .gitignore",
  "echo notes.md >> .git/info/exclude",
  "echo 'never rm -rf' >> notes.md",
  "grep -rn rm src",
  "grep react package-lock.json > found.txt",
  "tar czf a.tgz --exclude .git . > log",
  "cp yarn.lock /tmp/before",
  "cp .env.example .env",
  'git commit -m "Avoid rm -rf and git reset --hard"',
  "git rm -r --cached docs",
  "git clean -n --force",
  "git checkout ./src/app.py",
  "git restore .gitignore",
  "git restore --staged .",
  "pnpm -r rm lodash",
  "npm install -D rimraf",
];

describe.skipIf(WINDOWS).each(Object.keys(SHELLS))("with no Node, in %s", (shell) => {
  test.each(Object.keys(OFFENCES))("%s denies its plain offences only", async (guard) => {
    const commands = [...OFFENCES[guard], ...ORDINARY];
    const inputs = commands.map((command) => JSON.stringify(bash(command)));
    const denied = await deniedWithoutNode(
      sandbox({}, { git: false }),
      guard,
      inputs,
      SHELLS[shell],
    );
    expect(commands.filter((_, at) => denied[at])).toEqual(OFFENCES[guard]);
  });
});
